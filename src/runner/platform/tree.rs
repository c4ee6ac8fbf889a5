//! The launcher's descendants, read from Linux's `/proc`. On other systems the list is empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal, WaitOptions};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// In bytes.
    pub resident: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), resident: self.resident.max(other.resident) }
    }
}

/// Kills and reaps every child, then the orphans of those.
pub fn kill_orphans() {
    while process::wait(WaitOptions::NOHANG).is_ok()
        && let orphans @ [_, ..] = &list_children(process::getpid())[..]
    {
        for &orphan in orphans {
            let _ = process::kill_process(orphan, Signal::KILL);
        }
        for &orphan in orphans {
            let _ = process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

/// Sums the usage of `descendants`. File-backed pages are excluded, so that a shared library is not counted twice.
pub fn read_usage(descendants: &[Pid]) -> Usage {
    let (mut ticks, mut pages) = (0, 0);
    for &pid in descendants {
        // After the name come the state and ten more fields, then user and system time, its own and its children's.
        let stat = read(format!("/proc/{pid}/stat"));
        ticks += parse_numbers(stat.rsplit(')').next().unwrap_or_default()).skip(11).take(4).sum::<u64>();
        if let [_, resident, shared, ..] = parse_numbers(&read(format!("/proc/{pid}/statm"))).collect::<Vec<_>>()[..] {
            pages += resident.saturating_sub(shared);
        }
    }
    Usage { cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()), resident: pages * page_size() as u64 }
}

/// Returns the maximum time that any thread of `descendants` has waited on a run queue.
pub fn read_run_queue_time(descendants: Vec<Pid>) -> Duration {
    let queued = |thread: PathBuf| parse_numbers(&read(thread.join("schedstat"))).nth(1);
    Duration::from_nanos(descendants.into_iter().flat_map(list_threads).filter_map(queued).max().unwrap_or(0))
}

/// Parents come before their children, so the time of a child that is reaped meanwhile is not counted twice.
/// The traversal stops once it exceeds `max_count`.
pub fn list_descendants(solver: Pid, max_count: usize) -> Vec<Pid> {
    let mut found = list_children(process::getpid());
    if found.is_empty() {
        // The kernel does not list children.
        found.push(solver);
    }
    let mut visited = 0;
    while found.len() <= max_count
        && let Some(&parent) = found.get(visited)
    {
        found.extend(list_children(parent));
        visited += 1;
    }
    found
}

/// Whether the kernel was built with `CONFIG_PROC_CHILDREN`.
#[cfg(target_os = "linux")]
pub fn can_list_children() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

fn list_children(parent: Pid) -> Vec<Pid> {
    let list: String = list_threads(parent).map(|thread| read(thread.join("children"))).collect();
    parse_numbers(&list).filter_map(|pid| Pid::from_raw(pid as i32)).collect()
}

fn list_threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Returns an empty string on error, since a process may exit at any moment.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn parse_numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_ascii_whitespace().map(|field| field.parse().unwrap_or(0))
}
