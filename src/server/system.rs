//! What differs between operating systems.

use std::io;

/// Completes when the process is asked to stop. Signals are caught from this call on.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // With a handler, a write over the file size limit fails as on a full disk, and does not end the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Lets the process open as many files as the system allows it, and returns that number if there is one.
#[cfg(unix)]
pub fn raise_file_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// macOS reports no maximum, but refuses more than this.
    const MACOS_LIMIT: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(MACOS_LIMIT).max(current?);
    setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }).ok();
    getrlimit(Resource::Nofile).current
}

#[cfg(not(unix))]
pub fn raise_file_limit() -> Option<u64> {
    None
}

/// Makes a connection fail within about 10 s of the other machine becoming unreachable.
#[cfg(target_os = "linux")]
pub fn notice_dead_peer(stream: &tokio::net::TcpStream) {
    use rustix::net::sockopt;
    let interval = std::time::Duration::from_secs(5);
    sockopt::set_socket_keepalive(stream, true)
        .and_then(|()| sockopt::set_tcp_keepidle(stream, interval))
        .and_then(|()| sockopt::set_tcp_keepintvl(stream, interval))
        .and_then(|()| sockopt::set_tcp_user_timeout(stream, 10_000))
        .ok();
}

#[cfg(not(target_os = "linux"))]
pub fn notice_dead_peer(_: &tokio::net::TcpStream) {}
