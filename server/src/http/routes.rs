//! The routes of the preview server. No handler reads a request body or a file.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use maplint_analysis::Analysis;
use maplint_ide::preview::{Position, PreviewUpdate, RouteUpdate, render_page};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::sync::watch;

use super::guard::build_error_response;

/// The maximum duration of a poll. Browsers abort a request that has no response for several minutes.
pub(super) const POLL_TIMEOUT: Duration = Duration::from_secs(25);

/// The latest published values.
#[derive(Default)]
pub(super) struct PreviewState {
    pub(super) versions: Versions,
    pub(super) model: Option<Box<RawValue>>,
    /// The analysis of the same revision as `model`.
    pub(super) analysis: Option<Arc<Analysis>>,
    /// The reason why `model` is not of the latest revision.
    pub(super) error: Option<String>,
    pub(super) cursor: Option<Position>,
}

/// The number of times that each value has been published.
#[derive(Default, PartialEq, Eq, Deserialize)]
pub(super) struct Versions {
    pub(super) model: u64,
    pub(super) cursor: u64,
}

/// The state that the handlers share.
#[derive(Clone)]
pub(super) struct RouteContext {
    pub(super) state: watch::Receiver<PreviewState>,
    pub(super) on_reveal: Arc<dyn Fn(Position) + Send + Sync>,
}

/// Builds the routes. [`super::guard::protect_router`] checks `{token}`.
pub(super) fn build_router(context: RouteContext) -> Router {
    let respond_not_found = async || build_error_response(StatusCode::NOT_FOUND);
    Router::new()
        .route("/{token}/", get(async || Html(render_page())))
        .route("/{token}/next/{model}/{cursor}", get(wait_for_update))
        .route("/{token}/routes", get(get_flight_routes))
        .route("/{token}/reveal/{line}/{character}", post(reveal_position))
        .fallback(respond_not_found)
        .method_not_allowed_fallback(respond_not_found)
        .with_state(context)
}

/// Responds when the published versions differ from `page_versions`, or after [`POLL_TIMEOUT`].
async fn wait_for_update(State(mut context): State<RouteContext>, Path(page_versions): Path<Versions>) -> Response {
    let update = context.state.wait_for(|state| state.versions != page_versions);
    drop(tokio::time::timeout(POLL_TIMEOUT, update).await);
    let state = context.state.borrow();
    let update = PreviewUpdate {
        next: format!("next/{}/{}", state.versions.model, state.versions.cursor),
        cursor: state.cursor,
        error: state.error.as_deref(),
        model: if state.versions.model == page_versions.model { None } else { state.model.as_deref() },
    };
    Json(update).into_response()
}

/// Responds with the flight routes of the latest model, or with null. Another thread computes them, so polls continue.
async fn get_flight_routes(State(context): State<RouteContext>) -> Json<Option<RouteUpdate>> {
    let Some(analysis) = context.state.borrow().analysis.clone() else { return Json(None) };
    Json(tokio::task::spawn_blocking(move || RouteUpdate::new(&analysis)).await.ok())
}

async fn reveal_position(State(context): State<RouteContext>, Path(position): Path<Position>) -> StatusCode {
    (context.on_reveal)(position);
    StatusCode::NO_CONTENT
}
