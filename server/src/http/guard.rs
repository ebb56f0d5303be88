//! Middleware that authorizes each request and adds security headers to each response.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{map_request_with_state, map_response};
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

/// The `Host` header and the token that a request must have.
pub(super) struct AccessPolicy {
    allowed_hosts: [String; 2],
    token: String,
}

impl AccessPolicy {
    pub(super) fn new(port: u16, token: String) -> Self {
        Self { allowed_hosts: [format!("127.0.0.1:{port}"), format!("localhost:{port}")], token }
    }

    /// Prevents DNS rebinding, in which the browser sends the name of another site as `Host`.
    fn has_allowed_host(&self, request: &Request) -> bool {
        request.headers().get(header::HOST).is_some_and(|host| self.allowed_hosts.iter().any(|allowed| host == allowed))
    }

    /// Compares the first path segment with the token in constant time.
    fn has_valid_token(&self, request: &Request) -> bool {
        let segment = request.uri().path().split('/').nth(1).unwrap_or_default();
        segment.as_bytes().ct_eq(self.token.as_bytes()).into()
    }
}

/// Applies the middleware to all routes of `router`, including its fallback.
pub(super) fn protect_router(router: Router, policy: AccessPolicy) -> Router {
    router.layer(map_request_with_state(Arc::new(policy), authorize_request)).layer(map_response(add_security_headers))
}

async fn authorize_request(State(policy): State<Arc<AccessPolicy>>, request: Request) -> Result<Request, Response> {
    let status = if !policy.has_allowed_host(&request) {
        StatusCode::FORBIDDEN
    } else if !policy.has_valid_token(&request) {
        StatusCode::NOT_FOUND
    } else {
        return Ok(request);
    };
    Err(build_error_response(status))
}

/// Builds a response whose body is the status line, which a browser displays.
pub(super) fn build_error_response(status: StatusCode) -> Response {
    (status, status.to_string()).into_response()
}

async fn add_security_headers(response: Response) -> impl IntoResponse {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response)
}
