//! The report's page in a real browser.

use std::process::Command;

use crate::common::TestDirectory;

/// Frames the page at a phone's width, and writes down what the browser made of it.
const PROBE: &str = r#"<!DOCTYPE html><pre></pre><script>
function inspect(frame) {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const isDrawn = svg => svg.getBoundingClientRect().width > 100 && svg.getBBox().width > 0;
  const isCut = text => {
    const [inner, outer] = [text, text.ownerSVGElement].map(element => element.getBoundingClientRect());
    return inner.left < outer.left || inner.right > outer.right;
  };
  document.querySelector("pre").textContent += [
    frame.style.colorScheme,
    "background=" + frame.contentWindow.getComputedStyle(page.body).backgroundColor,
    "charts=" + all("figure[id] svg").filter(isDrawn).length,
    "failures=" + all(".failure svg").length,
    "cut=" + all("figure[id] text").filter(isCut).length,
    "overflows=" + (page.documentElement.scrollWidth > page.documentElement.clientWidth),
    "outside=" + all("script, link, [src], [href]").length,
  ].join(" ") + "\n";
}
</script>
<iframe src="page.html" width="360" style="color-scheme: light" onload="inspect(this)"></iframe>
<iframe src="page.html" width="360" style="color-scheme: dark" onload="inspect(this)"></iframe>"#;

fn chromium() -> Command {
    let found = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok());
    let mut command = Command::new(found.expect("this test needs chromium on the PATH"));
    command.args(["--headless", "--disable-gpu", "--no-first-run", "--allow-file-access-from-files"]);
    command.args(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
    // Chromium's sandbox refuses root.
    #[cfg(unix)]
    command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    command
}

#[test]
#[ignore = "needs chromium"]
fn the_page_fits_a_phone_in_light_and_dark() {
    let directory = TestDirectory::new();
    directory.run("run --cases 200 --csv run.csv").assert_exit_code(0);
    directory.run("bench slash --baseline flood bitset --cases 8 --repeats 3 --csv bench.csv").assert_exit_code(0);
    let rows = directory.read("run.csv").replacen(",ok,", ",wrong-answer,", 1);
    directory.write("run.csv", rows.replace("bitset", "<script src=a.js></script><img src=b.png>"));
    directory.run("report run.csv bench.csv --html page.html").assert_exit_code(1);
    directory.write("probe.html", PROBE);

    let profile = format!("--user-data-dir={}", directory.path("profile").display());
    let output = chromium().args([&profile, "--dump-dom"]).arg(directory.path("probe.html")).output().unwrap();
    let found = String::from_utf8_lossy(&output.stdout);
    for theme in ["light background=rgb(246, 245, 241)", "dark background=rgb(16, 19, 25)"] {
        let expected = format!("{theme} charts=8 failures=1 cut=0 overflows=false outside=0");
        assert!(found.contains(&expected), "{found}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}
