//! Ctrl-C, and the system's request to end.

use std::fmt::Display;
use std::io::{self, Write};

/// The exit code that a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Resolves on SIGTERM or SIGINT, which then no longer end the process. Call it inside a tokio runtime.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// On a stop signal, runs `last_save`, prints any error, and ends the process once no file is half written.
pub fn exit_after<E: Display>(last_save: impl FnOnce() -> Result<(), E> + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let told_to_stop = {
        let _inside = runtime.enter();
        stop_signal()?
    };
    std::thread::Builder::new().stack_size(crate::search::STACK_BYTES).spawn(move || {
        runtime.block_on(told_to_stop);
        if let Err(error) = last_save() {
            let _ = writeln!(io::stderr(), "ladya: {error}");
        }
        let _no_more_writes = crate::files::wait_for_writes();
        std::process::exit(INTERRUPTED)
    })?;
    Ok(())
}
