//! Adds a read timeout to accepted connections, because `axum::serve` never closes an idle one.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::time::Duration;

use axum::serve::Listener;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutReader;

use super::routes::POLL_TIMEOUT;

/// The timer also runs while a poll is pending, so it must exceed [`POLL_TIMEOUT`].
const READ_TIMEOUT: Duration = POLL_TIMEOUT.saturating_add(Duration::from_secs(30));

/// A listener whose connections have [`READ_TIMEOUT`] and `TCP_NODELAY`.
pub(super) struct TimeoutListener(pub(super) TcpListener);

impl Listener for TimeoutListener {
    type Io = Pin<Box<TimeoutReader<TcpStream>>>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        let (stream, address) = Listener::accept(&mut self.0).await;
        stream.set_nodelay(true).ok();
        let mut reader = TimeoutReader::new(stream);
        reader.set_timeout(Some(READ_TIMEOUT));
        (Box::pin(reader), address)
    }

    fn local_addr(&self) -> io::Result<Self::Addr> {
        self.0.local_addr()
    }
}
