//! A tower layer that orders the handlers, responds to every request and signals `exit`.

use std::future::{self, poll_fn};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use maplint_ide::catch_panic;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tower_layer::Layer;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_service::Service;

use super::params::normalize_params;
use super::reader::{INVALID_MESSAGE_METHOD, build_request};

/// The signal that the client has sent `exit`.
pub(super) struct Exit {
    /// Whether it sent `shutdown` first.
    pub(super) has_shut_down: bool,
}

/// Wraps a service in a [`Guard`].
pub(super) struct GuardLayer {
    params_queue: ParamsQueue,
    exit_sender: mpsc::UnboundedSender<Exit>,
}

/// The `params` of the requests, in the order in which the server passes those to the service.
type ParamsQueue = Arc<Mutex<mpsc::UnboundedReceiver<Value>>>;

impl GuardLayer {
    pub(super) fn new(
        params_receiver: mpsc::UnboundedReceiver<Value>,
        exit_sender: mpsc::UnboundedSender<Exit>,
    ) -> Self {
        Self { params_queue: Arc::new(Mutex::new(params_receiver)), exit_sender }
    }
}

impl<S> Layer<S> for GuardLayer {
    type Service = Guard<S>;

    fn layer(&self, inner: S) -> Guard<S> {
        Guard {
            inner,
            params_queue: Arc::clone(&self.params_queue),
            exit_sender: self.exit_sender.clone(),
            has_shut_down: false,
            previous_start: None,
        }
    }
}

/// A service that is ready only when the previous handler has run up to its first await.
///
/// That keeps edits and their diagnostics in order. It also delays the messages after `initialize`, which tower-lsp
/// would discard until that handler has run.
pub(super) struct Guard<S> {
    inner: S,
    params_queue: ParamsQueue,
    exit_sender: mpsc::UnboundedSender<Exit>,
    has_shut_down: bool,
    /// Closed by the first poll of the previous handler.
    previous_start: Option<oneshot::Receiver<()>>,
}

impl<S> Service<Request> for Guard<S>
where
    S: Service<Request, Response = Option<Response>, Error: Send + 'static, Future: Send + Unpin + 'static>,
{
    type Response = Option<Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Option<Response>, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context) -> Poll<Result<(), S::Error>> {
        if let Some(start_receiver) = &mut self.previous_start {
            _ = ready!(start_receiver.poll_unpin(context));
            self.previous_start = None;
        }
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id, _) = request.into_parts();
        let params = self.params_queue.lock().unwrap_or_else(PoisonError::into_inner).try_recv().unwrap_or_default();
        match method.as_ref() {
            "shutdown" => self.has_shut_down = true,
            "exit" => {
                _ = self.exit_sender.send(Exit { has_shut_down: self.has_shut_down });
                return future::ready(Ok(None)).boxed();
            }
            INVALID_MESSAGE_METHOD => {
                let error = serde_json::from_value(params).unwrap_or_else(|_| Error::invalid_request());
                return future::ready(Ok(create_error_response(id, error))).boxed();
            }
            _ => {}
        }
        let params = normalize_params(&method, params);
        let handler = self.inner.call(build_request(method.into_owned(), id.clone(), params));
        let (start_sender, start_receiver) = oneshot::channel();
        self.previous_start = Some(start_receiver);
        async move {
            // The server runs on one task, so it cannot see the closed channel before `handler` has been polled.
            drop(start_sender);
            Ok(run_handler(handler, id).await)
        }
        .boxed()
    }
}

/// Returns the response of `handler`. A request, which has an `id`, gets one even if `handler` panics.
async fn run_handler<E>(
    mut handler: impl Future<Output = Result<Option<Response>, E>> + Unpin,
    id: Option<Id>,
) -> Option<Response> {
    let result = poll_fn(|context| match catch_panic(|| handler.poll_unpin(context)) {
        Ok(poll) => poll.map(Ok),
        Err(error) => Poll::Ready(Err(error)),
    });
    let error = match result.await {
        Ok(Ok(Some(response))) => return Some(response),
        // tower-lsp does not respond to an unknown request whose method starts with `$/`.
        Ok(_) => Error::method_not_found(),
        Err(error) => Error { message: error.to_string().into(), ..Error::internal_error() },
    };
    create_error_response(id, error)
}

fn create_error_response(id: Option<Id>, error: Error) -> Option<Response> {
    Some(Response::from_error(id?, error))
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use tower_lsp::jsonrpc::ErrorCode;

    use super::*;

    struct PanickingService;

    impl Service<Request> for PanickingService {
        type Response = Option<Response>;
        type Error = ();
        type Future = BoxFuture<'static, Result<Option<Response>, ()>>;

        fn poll_ready(&mut self, _context: &mut Context) -> Poll<Result<(), ()>> {
            Poll::Ready(Ok(()))
        }

        fn call(&mut self, _request: Request) -> Self::Future {
            async { panic!("a bug in a handler") }.boxed()
        }
    }

    fn create_guard() -> Guard<PanickingService> {
        let (exit_sender, _) = mpsc::unbounded_channel();
        let (_, params_receiver) = mpsc::unbounded_channel();
        GuardLayer::new(params_receiver, exit_sender).layer(PanickingService)
    }

    #[test]
    fn panic_is_an_error_response_only_for_a_request() {
        let mut guard = create_guard();
        let response = guard.call(Request::build("a").id(7).finish()).now_or_never().unwrap().unwrap().unwrap();
        assert_eq!(response.id(), &7.into());
        assert_eq!(response.error().unwrap().code, ErrorCode::InternalError);
        assert_eq!(guard.call(Request::build("a").finish()).now_or_never(), Some(Ok(None)));
    }

    #[test]
    fn guard_is_not_ready_until_the_previous_handler_has_started() {
        let mut guard = create_guard();
        let mut context = Context::from_waker(Waker::noop());
        let handler = guard.call(Request::build("a").finish());
        assert!(guard.poll_ready(&mut context).is_pending());
        handler.now_or_never();
        assert!(guard.poll_ready(&mut context).is_ready());
    }
}
