//! Getting a new thread or process onto a core of its own.
//!
//! In a virtual machine, Linux often starts one on its parent's core while another core is idle,
//! and takes ten milliseconds to notice. That is as long as many of our jobs.

/// The core on which something is about to be started.
#[derive(Clone, Copy)]
pub struct Core(#[cfg(target_os = "linux")] libc::c_int);

impl Core {
    /// The caller's core. Once the caller has started its child, it should call
    /// [`std::thread::yield_now`], so that the child gets to [leave](Self::leave).
    pub fn current() -> Self {
        // SAFETY: it takes no arguments.
        Self(
            #[cfg(target_os = "linux")]
            unsafe {
                libc::sched_getcpu()
            },
        )
    }

    /// Moves the caller to another core, if it is on this one and may. It is not bound there.
    pub fn leave(self) {
        // SAFETY: the sets are plain bits of the given size, and the core is within them.
        #[cfg(target_os = "linux")]
        unsafe {
            let mut allowed = std::mem::zeroed();
            let size = size_of::<libc::cpu_set_t>();
            if libc::sched_getcpu() == self.0
                && (0..libc::CPU_SETSIZE).contains(&self.0)
                && libc::sched_getaffinity(0, size, &mut allowed) == 0
            {
                let mut others = allowed;
                libc::CPU_CLR(self.0 as usize, &mut others);
                libc::sched_setaffinity(0, size, &others);
                libc::sched_setaffinity(0, size, &allowed);
            }
        }
    }
}
