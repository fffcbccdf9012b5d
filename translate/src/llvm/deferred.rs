//! The static constructors that `build/startup.rs` takes out of the program's start-up.

/// Runs them, once. It must precede any use of LLVM's passes, back ends or bitcode writer.
pub(super) fn construct() {
    #[cfg(target_os = "linux")]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| constructors().iter().for_each(|constructor| constructor()));
    }
}

#[cfg(target_os = "linux")]
fn constructors() -> &'static [extern "C" fn()] {
    extern "C" fn nothing() {}
    /// Makes the section exist even in a program that was linked in the ordinary way.
    #[unsafe(link_section = "deferred_constructors")]
    static NOTHING: extern "C" fn() = nothing;
    // The linker defines these at the two ends of the section.
    unsafe extern "C" {
        static __start_deferred_constructors: extern "C" fn();
        static __stop_deferred_constructors: extern "C" fn();
    }
    std::hint::black_box(&NOTHING);
    let start = &raw const __start_deferred_constructors;
    let end = &raw const __stop_deferred_constructors;
    unsafe {
        std::slice::from_raw_parts(
            std::hint::black_box(start),
            (end.addr() - start.addr()) / size_of::<usize>(),
        )
    }
}
