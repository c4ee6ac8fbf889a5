//! The system calls that Landlock does not cover, or covers only on recent kernels. They fail with `EACCES`.

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};

/// A comparison of the low 32 bits of the argument at an index with a value.
type Condition = (u8, SeccompCmpOp, u64);

/// A system call, denied if all of the conditions hold.
type Denial = (c_long, Vec<Condition>);

// These are missing from `libc`. Recent system calls have the same number on every architecture.
const SYS_FCHMODAT2: c_long = 452;
const SYS_SETXATTRAT: c_long = 463;
const SYS_REMOVEXATTRAT: c_long = 466;
const SYS_FILE_SETATTR: c_long = 469;

// The `ioctl` requests that change a file's attributes, on 64-bit architectures.
const FS_IOC_SETFLAGS: u64 = 0x4008_6602;
const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;

const ALWAYS_DENIED: &[c_long] = &[
    // The network and local services. Requests through io_uring would bypass this filter.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // A file's metadata.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    SYS_FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SYS_SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SYS_REMOVEXATTRAT,
    SYS_FILE_SETATTR,
    // Truncation by path, which Landlock covers only from ABI 3.
    libc::SYS_truncate,
    // Kernel objects that other processes share, or that outlive the run.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
];

/// The older forms of the calls above, which newer architectures lack.
const LEGACY_DENIED: &[c_long] = cfg_select! {
    target_arch = "x86_64" => {
        &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat]
    }
    _ => &[],
};

pub(super) fn is_available() -> bool {
    TargetArch::try_from(std::env::consts::ARCH).is_ok() && std::fs::exists("/proc/sys/kernel/seccomp").unwrap_or(false)
}

/// Restricts this process and all that it starts. Doing that once in the launcher spares each run the compilation of
/// the filter.
pub fn restrict_system_calls() -> io::Result<()> {
    // Root keeps only its access to other users' files, which Landlock then restricts.
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    set_capabilities(None, sets)?;

    let truncates_read_only = |index| (index, MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64), libc::O_TRUNC as u64);
    let mut denials = vec![
        (libc::SYS_openat, vec![truncates_read_only(2)]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, vec![truncates_read_only(1)]),
        // A datagram socket can send to any address, even if it was created as one of a pair. `SOCK_RAW` is one too.
        (libc::SYS_socketpair, vec![(1, MaskedEq(0xe), libc::SOCK_DGRAM as u64)]),
        (libc::SYS_ioctl, vec![(1, Eq, FS_IOC_SETFLAGS)]),
        (libc::SYS_ioctl, vec![(1, Eq, FS_IOC_FSSETXATTR)]),
        // Lowering another process's limits can kill it.
        (libc::SYS_prlimit64, vec![(0, Ne, 0)]),
    ];
    denials.extend(ALWAYS_DENIED.iter().chain(LEGACY_DENIED).map(|&number| (number, Vec::new())));
    apply_filter(denials)
}

/// Lets this process and its descendants signal only this process and its group.
pub(super) fn restrict_signals() -> io::Result<()> {
    let pid = std::process::id();
    let is_other = |pid: u32| (0, Ne, u64::from(pid));
    apply_filter(vec![
        (libc::SYS_kill, vec![is_other(pid), is_other(0), is_other(pid.wrapping_neg())]),
        (libc::SYS_tkill, vec![is_other(pid)]),
        (libc::SYS_tgkill, vec![is_other(pid)]),
        (libc::SYS_rt_sigqueueinfo, vec![is_other(pid)]),
        (libc::SYS_rt_tgsigqueueinfo, vec![is_other(pid)]),
        (libc::SYS_pidfd_send_signal, Vec::new()),
        (libc::SYS_fcntl, vec![(1, Eq, libc::F_SETOWN as u64)]),
    ])
}

fn apply_filter(denials: Vec<Denial>) -> io::Result<()> {
    let compile = || -> Result<BpfProgram, seccompiler::BackendError> {
        let mut rules = BTreeMap::<i64, Vec<SeccompRule>>::new();
        for (number, conditions) in denials {
            let create =
                |(index, operator, value)| SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value);
            let conditions = conditions.into_iter().map(create).collect::<Result<Vec<_>, _>>()?;
            // A call without rules always matches.
            let rule = if conditions.is_empty() { None } else { Some(SeccompRule::new(conditions)?) };
            rules.entry(number).or_default().extend(rule);
            if cfg!(target_arch = "x86_64") {
                // The same call in the x32 ABI.
                rules.insert(number | 0x4000_0000, Vec::new());
            }
        }
        let denied = SeccompAction::Errno(libc::EACCES as u32);
        SeccompFilter::new(rules, SeccompAction::Allow, denied, std::env::consts::ARCH.try_into()?)?.try_into()
    };
    seccompiler::apply_filter(&compile().map_err(io::Error::other)?).map_err(io::Error::other)
}
