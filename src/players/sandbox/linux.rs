//! Confinement on Linux: Landlock for files, and seccomp for everything else. Neither needs root.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Child, Command};
use std::{io, thread};

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, make_bitflags, path_beneath_rules,
};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
};

use super::Access;
use crate::text::{Phrase, tr};

/// The system's libraries, and the few other files that Python reads.
pub(super) const READABLE: [&str; 14] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/python3",
    "/usr/share/zoneinfo",
    "/sys/devices/system/cpu",
    "/proc/cpuinfo",
    "/dev/urandom",
    "/dev/null",
];

/// The system calls that are allowed with any arguments. Landlock checks those that name a file.
#[rustfmt::skip]
const ALLOWED: &[libc::c_long] = {
    use libc::*;
    &[
        // Files.
        SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
        SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat,
        SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir,
        SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock,
        // Memory and threads.
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_futex,
        SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
        SYS_exit, SYS_exit_group,
        // Time, waiting, and the guest's own signals.
        SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
        SYS_times, SYS_getrusage, SYS_getitimer, SYS_setitimer, SYS_rt_sigaction, SYS_rt_sigprocmask,
        SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall, SYS_ppoll,
        SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
        // A pair of sockets reaches nobody else, and asyncio needs one.
        SYS_socketpair, SYS_recvfrom, SYS_getsockname,
        // Facts about the process and the machine.
        SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
        SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_prlimit64,
    ]
};
/// Calls that seem to succeed but do nothing. Landlock does not guard permissions or dates, and
/// `shutil.copy` sets them. Ignoring `umask` ensures that we can delete every file.
const IGNORED: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    libc::SYS_listxattr,
    libc::SYS_umask,
];

/// The older calls that x86-64 has beside those above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_ALLOWED: &[libc::c_long] = {
    use libc::*;
    &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
        SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_alarm, SYS_pause,
        SYS_time, SYS_arch_prctl,
    ]
};
#[cfg(target_arch = "x86_64")]
const OLD_IGNORED: &[libc::c_long] = &[libc::SYS_chmod];
/// `renameat`, which the libc crate does not name on every target.
#[cfg(not(target_arch = "x86_64"))]
const OLD_ALLOWED: &[libc::c_long] = &[38];
#[cfg(not(target_arch = "x86_64"))]
const OLD_IGNORED: &[libc::c_long] = &[];

pub(super) fn check() -> Result<(), Phrase> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = ruleset
        .handle_access(AccessFs::from_all(ABI::V1))
        .and_then(Ruleset::create);
    ruleset.map_err(|_| tr!("sandbox.no_landlock"))?;
    filters().map(drop).map_err(|_| tr!("sandbox.none"))
}

pub(super) fn command(python: &Path, _: &Access) -> Command {
    Command::new(python)
}

/// Starts a confined process. Landlock applies to the calling thread, so a new thread does it.
pub(super) fn spawn(command: &mut Command, access: &Access) -> io::Result<Child> {
    let spawn = || match restrict_thread(access).map_err(io::Error::other)? {
        RulesetStatus::NotEnforced => Err(io::ErrorKind::Unsupported.into()),
        RulesetStatus::FullyEnforced | RulesetStatus::PartiallyEnforced => command.spawn(),
    };
    thread::scope(|scope| scope.spawn(spawn).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// An older kernel leaves out the rights that it does not know. Seccomp covers those.
fn restrict_thread(access: &Access) -> Result<RulesetStatus, RulesetError> {
    let write = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V3))?
        .create()?
        .add_rules(path_beneath_rules(
            access.readable,
            AccessFs::from_read(ABI::V3),
        ))?
        .add_rules(path_beneath_rules(access.writable, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .restrict_self()?;
    Ok(status.ruleset)
}

pub(super) fn own_limit(memory_bytes: u64) -> (&'static str, u64) {
    ("RLIMIT_AS", memory_bytes)
}

pub(super) fn unlimited_memory_in_use(_group: u32) -> Option<u64> {
    None
}

/// The compiled seccomp filters, in the order in which they must be installed.
pub(super) fn guest_filters() -> Vec<Vec<u8>> {
    let bytes = |program: BpfProgram| {
        let instructions = program.into_iter();
        instructions
            .flat_map(|it| {
                [
                    &it.code.to_ne_bytes()[..],
                    &[it.jt, it.jf],
                    &it.k.to_ne_bytes(),
                ]
                .concat()
            })
            .collect()
    };
    filters()
        .expect("check has compiled them")
        .map(bytes)
        .into()
}

fn filters() -> Result<[BpfProgram; 2], BackendError> {
    use SeccompCmpOp::{Eq, Lt, MaskedEq, Ne};
    let when = |argument, size, comparison, value| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument, size, comparison, value,
        )?])
    };
    let int = |argument, comparison, value: u64| {
        when(argument, SeccompCmpArgLen::Dword, comparison, value)
    };
    let pointer = |argument, comparison| when(argument, SeccompCmpArgLen::Qword, comparison, 0);
    let bits = |argument, mask: libc::c_int, value: libc::c_int| {
        int(argument, MaskedEq(mask as u64), value as u64)
    };
    let always = |calls: &[&[libc::c_long]]| {
        BTreeMap::from_iter(calls.concat().into_iter().map(|call| (call, Vec::new())))
    };
    // Before Linux 6.2, Landlock lets a file that may only be read be emptied on opening.
    let opens = |flags| {
        let write_modes =
            [libc::O_WRONLY, libc::O_RDWR].map(|mode| bits(flags, libc::O_ACCMODE, mode));
        write_modes
            .into_iter()
            .chain([bits(flags, libc::O_TRUNC, 0)])
            .collect::<Result<Vec<_>, _>>()
    };

    let mut ignored = always(&[IGNORED, OLD_IGNORED]);
    // Root could raise its limits again, and anybody could lower ours.
    ignored.insert(libc::SYS_prlimit64, vec![pointer(2, Ne)?]);

    let mut allowed = always(&[ALLOWED, OLD_ALLOWED, IGNORED, OLD_IGNORED]);
    allowed.insert(libc::SYS_openat, opens(2)?);
    #[cfg(target_arch = "x86_64")]
    allowed.insert(libc::SYS_open, opens(1)?);
    allowed.insert(
        libc::SYS_clone,
        vec![bits(0, libc::CLONE_THREAD, libc::CLONE_THREAD)?],
    );
    allowed.insert(libc::SYS_sendto, vec![pointer(4, Eq)?]);
    // The higher commands can send signals to other processes.
    allowed.insert(
        libc::SYS_fcntl,
        vec![
            int(1, Lt, libc::F_SETOWN as u64)?,
            int(1, Eq, libc::F_DUPFD_CLOEXEC as u64)?,
        ],
    );
    let requests = [
        libc::TCGETS,
        libc::TIOCGWINSZ,
        libc::FIOCLEX,
        libc::FIONCLEX,
        libc::FIONBIO,
        libc::FIONREAD,
    ];
    let rules = requests.into_iter().map(|request| int(1, Eq, request as _));
    allowed.insert(libc::SYS_ioctl, rules.collect::<Result<_, _>>()?);

    let processor = TargetArch::try_from(std::env::consts::ARCH)?;
    // "Not implemented" makes the C library fall back on an older call, where there is one.
    let refuse = SeccompAction::Errno(libc::ENOSYS as u32);
    Ok([
        SeccompFilter::new(
            ignored,
            SeccompAction::Allow,
            SeccompAction::Errno(0),
            processor,
        )?
        .try_into()?,
        SeccompFilter::new(allowed, refuse, SeccompAction::Allow, processor)?.try_into()?,
    ])
}
