//! The HTTP server that delivers the preview to a browser. It listens only on the loopback interface.

mod guard;
mod listener;
mod routes;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::pin;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use futures_util::future::select;
use guard::AccessPolicy;
use listener::TimeoutListener;
use maplint_ide::preview::{Payload, Position};
use routes::{PreviewState, RouteContext};
use tokio::sync::{oneshot, watch};

/// A server for the preview of one map. It runs on a dedicated thread until this handle is dropped.
pub struct PreviewServer {
    url: String,
    state: watch::Sender<PreviewState>,
    _shutdown_sender: oneshot::Sender<()>,
}

impl PreviewServer {
    /// Listens on `port`, or on an ephemeral port if `port` is 0.
    ///
    /// `on_reveal` receives the text position of each click. It runs on the server's thread and must not block.
    pub fn start(port: u16, on_reveal: impl Fn(Position) + Send + Sync + 'static) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen for the preview on port {port}"))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let url = format!("http://{address}/{token}/");

        let state = watch::Sender::new(PreviewState::default());
        let context = RouteContext { state: state.subscribe(), on_reveal: Arc::new(on_reveal) };
        let router = guard::protect_router(routes::build_router(context), AccessPolicy::new(address.port(), token));
        let (shutdown_sender, shutdown_receiver) = oneshot::channel();
        std::thread::Builder::new().name("preview".into()).spawn(|| run_server(listener, router, shutdown_receiver))?;
        Ok(Self { url, state, _shutdown_sender: shutdown_sender })
    }

    /// The URL of the page, including the access token.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Publishes the result of [`maplint_ide::preview::build_payload`].
    ///
    /// The page displays an error over the previous model.
    pub fn publish_payload(&self, payload: Result<Payload>) {
        self.state.send_modify(|state| {
            state.versions.model += 1;
            match payload {
                Ok(Payload { model, analysis }) => {
                    state.model = Some(model);
                    state.analysis = Some(analysis);
                    state.error = None;
                }
                Err(error) => state.error = Some(format!("{error:#}")),
            }
        });
    }

    /// Publishes the position of the editor's cursor.
    pub fn publish_cursor(&self, position: Position) {
        self.state.send_modify(|state| {
            state.versions.cursor += 1;
            state.cursor = Some(position);
        });
    }
}

/// Serves until `shutdown_receiver` completes. Dropping the runtime then closes all connections, including open polls.
fn run_server(listener: TcpListener, router: Router, shutdown_receiver: oneshot::Receiver<()>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let listener = TimeoutListener(tokio::net::TcpListener::from_std(listener)?);
        select(pin!(axum::serve(listener, router).into_future()), shutdown_receiver).await;
        Ok(())
    })
}
