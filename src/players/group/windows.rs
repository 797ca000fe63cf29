//! A program and its children as a Windows job object.

#![expect(unsafe_code, reason = "the standard library has no job objects")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

// `Child` hides the main thread, which `ResumeThread` would need.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// The processes of a job. Errors in killing them are ignored, as they mean that one has gone.
pub(super) struct Members {
    pub(super) program: Child,
    /// Closing it kills every member. Windows closes it when we die.
    job: Option<OwnedHandle>,
}

impl Members {
    /// Starts the program with a hidden console of its own, where our Ctrl-C does not reach it.
    pub(super) fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        let job = create_job()?;
        // It is suspended until it is in the job, so that no child of it starts outside.
        let mut program = spawn(command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED))?;
        resume_in(&job, &program).inspect_err(|_| drop(program.kill()))?;
        Ok(Self {
            program,
            job: Some(job),
        })
    }

    pub(super) fn leader(&self) -> &Child {
        &self.program
    }

    /// Windows has no way to ask a program to end.
    pub(super) fn terminate(&mut self) {
        self.kill();
    }

    pub(super) fn kill(&mut self) {
        let _ = self.program.kill();
        self.job = None;
        let _ = self.program.wait();
    }
}

fn create_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null. The result is null or a handle that only we own.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second flag keeps a crash from waiting behind a dialog box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the job is open, and the pointer and the size are those of the structure named.
    check(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })?;
    Ok(job)
}

fn resume_in(job: &OwnedHandle, program: &Child) -> io::Result<()> {
    // SAFETY: both handles are open while they are borrowed.
    check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), program.as_raw_handle()) })?;
    // SAFETY: the handle is open while it is borrowed.
    match unsafe { NtResumeProcess(program.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("NTSTATUS {status:#x}"))),
    }
}

fn check(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
