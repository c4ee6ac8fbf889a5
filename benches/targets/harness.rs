//! Inputs, clocks and the table.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use mazebench::{Kind, Puzzle, Selection, Size};
use tempfile::TempDir;

const MAZEBENCH: &str = env!("CARGO_BIN_EXE_mazebench");
/// Not the seed that anything was tuned on.
const SEED: u64 = 20_270_105;
/// The targets are for CPUs without AVX-512.
const SIMD_LIMIT: [(&str, &str); 1] = [("MAZEBENCH_SIMD", "avx2")];
pub const PEAK_OF: &str = "--peak-of";

/// Cases of one family, size and density.
#[derive(Clone, Copy)]
pub struct Workload {
    pub family: &'static str,
    pub size: Size,
    pub density: f64,
    pub cases: usize,
}

impl Workload {
    /// Uniform cases at density 0.5, with about this many cells in all.
    pub fn uniform((width, height): (usize, usize), cells: usize) -> Self {
        let size = Size::new(width, height).unwrap();
        Self { family: "uniform", size, density: 0.5, cases: cells.div_ceil(size.cells()) }
    }

    pub fn judge_size<P: Puzzle>(cells: usize) -> Self {
        Self::uniform((P::JUDGE_SIDE, P::JUDGE_SIDE), cells)
    }

    /// A file of 100 MB.
    pub fn large_file<P: Puzzle>() -> Self {
        Self::judge_size::<P>(select_by_puzzle::<P, _>(98_600_000, 41_800_000))
    }

    pub fn cells(self) -> f64 {
        (self.cases * self.size.cells()) as f64
    }

    pub fn flags(self) -> String {
        let Self { family, size, density, cases } = self;
        format!("--family {family} --size {size} --density {density} --cases {cases} --seed {SEED}")
    }

    pub fn grids<P: Puzzle>(self) -> impl Fn() -> Vec<P> {
        let selection = Selection {
            family: Some(self.family.into()),
            sizes: Some(self.size.into()),
            density: self.density.try_into().ok(),
            cases: Some(self.cases as u64),
            seed: SEED,
            ..Selection::default()
        };
        let plan = selection.plan::<P>().unwrap();
        move || plan.cases().map(|(_, case)| case.make()).collect()
    }
}

pub fn select_by_puzzle<P: Puzzle, T>(slash: T, castle: T) -> T {
    if P::KIND == Kind::Slash { slash } else { castle }
}

/// A scratch directory with the baseline compiled in it.
pub struct BenchmarkHarness(TempDir);

impl BenchmarkHarness {
    pub fn new() -> Self {
        let harness = Self(TempDir::new().unwrap());
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.cpp");
        time_command(Command::new("c++").args(["-O3", "-march=native", source, "-o"]).arg(harness.path("baseline")));
        harness
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn create_mazebench_command(&self, arguments: &str) -> Command {
        self.create_command(MAZEBENCH, arguments)
    }

    pub fn create_command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split(' ')).envs(SIMD_LIMIT).current_dir(self.0.path()).stdout(Stdio::null());
        command
    }

    /// A shell command, in which `$0` is the program under test.
    pub fn create_shell_command(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, MAZEBENCH]).envs(SIMD_LIMIT).current_dir(self.0.path()).stdout(Stdio::null());
        // Cargo sets this, and each start of a program would search it.
        shell.env_remove("LD_LIBRARY_PATH");
        shell
    }

    /// Writes the workload to the file `input`, and returns its path.
    pub fn generate_input<P: Puzzle>(&self, workload: Workload) -> PathBuf {
        let file = File::create(self.path("input")).unwrap();
        time_command(
            self.create_mazebench_command(&format!("gen {} {}", P::KIND.name(), workload.flags()))
                .stdout(file.try_clone().unwrap()),
        );
        // Writing back must not overlap the timing.
        file.sync_all().unwrap();
        self.path("input")
    }

    /// Runs a command from the file `input` to the file `output`, and returns its seconds.
    pub fn time_filter(&self, mut command: Command, input: &Path, output: &str) -> f64 {
        time_command(command.stdin(File::open(input).unwrap()).stdout(File::create(self.path(output)).unwrap()))
    }

    /// Runs the baseline into the file `expected`. Returns the seconds of the whole process, and of solving alone.
    pub fn time_baseline<P: Puzzle>(&self, input: &Path) -> (f64, f64) {
        let mut command = Command::new(self.path("baseline"));
        command.arg(P::KIND.name()).stderr(File::create(self.path("log")).unwrap());
        let whole = self.time_filter(command, input, "expected");
        let log = fs::read_to_string(self.path("log")).unwrap();
        (whole, log.trim().strip_prefix("solve_ns=").unwrap().parse::<f64>().unwrap() / 1e9)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn assert_expected(&self, output: &str) {
        assert!(self.read(output) == self.read("expected"), "the answers differ from the baseline's");
    }

    /// The sum of `solve_ns` in a result file, in seconds.
    pub fn sum_solve_seconds(&self, csv: &str) -> f64 {
        #[derive(serde::Deserialize)]
        struct Row {
            solve_ns: f64,
        }
        csv::Reader::from_path(self.path(csv))
            .unwrap()
            .deserialize::<Row>()
            .map(|row| row.unwrap().solve_ns / 1e9)
            .sum()
    }

    /// The peak memory of a shell command in MiB. `$0` is the program under test.
    pub fn measure_peak_mib(&self, script: &str) -> f64 {
        // A child's peak starts from its parent's, so a fresh and small process is the parent.
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output =
            command.args([PEAK_OF, "sh", "-c", script, MAZEBENCH]).current_dir(self.0.path()).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        str::from_utf8(&output.stdout).unwrap().trim().parse::<f64>().unwrap() / f64::from(1 << 20)
    }
}

/// Runs a command and prints its peak resident bytes.
pub fn print_peak_of(command: &[String]) {
    time_command(Command::new(&command[0]).args(&command[1..]).stdout(Stdio::null()));
    println!("{}", get_child_usage().peak_bytes);
}

/// The resource usage of the child processes that have ended.
#[derive(Default)]
pub struct ChildUsage {
    pub cpu_seconds: f64,
    pub peak_bytes: i64,
}

#[cfg(not(unix))]
pub fn get_child_usage() -> ChildUsage {
    ChildUsage::default()
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library does not give resource usage")]
pub fn get_child_usage() -> ChildUsage {
    // SAFETY: `rusage` is plain integers, so zeros are valid, and the call writes only within it.
    let (status, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), usage)
    };
    assert_eq!(status, 0);
    let to_seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    ChildUsage {
        cpu_seconds: to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
        peak_bytes: usage.ru_maxrss * if cfg!(target_os = "macos") { 1 } else { 1024 },
    }
}

/// The seconds that a command takes. It must succeed.
pub fn time_command(command: &mut Command) -> f64 {
    let (status, seconds) = time_call(|| command.status());
    assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?}: {status:?}");
    seconds
}

pub fn time_call<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64())
}

/// Repeats a round for about this many seconds, and at least three times. Keeps the minimum of each of its times.
pub fn measure_min_times<const N: usize>(seconds: f64, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let end = Instant::now() + Duration::from_secs_f64(seconds);
    let mut best = [f64::INFINITY; N];
    for _ in (0..).take_while(|&rounds| rounds < 3 || Instant::now() < end) {
        best.iter_mut().zip(round()).for_each(|(best, time)| *best = best.min(time));
    }
    best
}

pub fn run_on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn print_row<P: Puzzle>(work: &str, measured: f64, unit: &str, target: Target, detail: &str) {
    let (target, is_met) = match target {
        Target::AtLeast(min) => (format!("≥ {min}{unit}"), Some(measured >= min)),
        Target::AtMost(max) => (format!("≤ {max}{unit}"), Some(measured <= max)),
        Target::None => (String::new(), None),
    };
    let verdict = is_met.map_or("", |is_met| if is_met { "met" } else { "**missed**" });
    println!(
        "| {} | {work} | {}{unit} | {target} | {verdict} | {detail} |",
        P::KIND.name(),
        format_significant(measured)
    );
}

/// A row for the ratio of two times on one workload.
pub fn print_ratio_row<P: Puzzle>(work: &str, [over, under]: [f64; 2], workload: Workload, target: Target) {
    let per_cell = |seconds: f64| format_significant(seconds * 1e9 / workload.cells());
    print_row::<P>(work, over / under, "x", target, &format!("{} / {} ns a cell", per_cell(over), per_cell(under)));
}

/// Formats `value` with three significant digits, or as an integer from 100 up.
pub fn format_significant(value: f64) -> String {
    format!("{value:.0$}", (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize)
}
