//! The standard streams as the asynchronous streams that tower-lsp requires.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::{process, thread};

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::mpsc;

use super::reader::{Message, MessageReader};

/// How long the queued messages may take after the end of input, before the process is terminated.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);

/// Standard input, with only well-formed frames. It ends with an `exit` notification.
pub(super) struct FilteredStdin {
    frame_receiver: mpsc::UnboundedReceiver<Vec<u8>>,
    current_frame: Cursor<Vec<u8>>,
}

impl FilteredStdin {
    /// Starts the thread that reads standard input. It moves the `params` of each request to `params_sender`.
    pub(super) fn start(params_sender: mpsc::UnboundedSender<Value>) -> io::Result<Self> {
        // The queue is unbounded, so that a client which writes a lot before it reads cannot cause a deadlock.
        let (frame_sender, frame_receiver) = mpsc::unbounded_channel();
        thread::Builder::new().name("stdin".into()).spawn(move || {
            for message in MessageReader::new(io::stdin().lock()).chain([Message::create_exit()]) {
                let message = message.detach_params(|params| _ = params_sender.send(params));
                if frame_sender.send(message.encode_frame()).is_err() {
                    return;
                }
            }
            thread::sleep(EXIT_TIMEOUT);
            process::exit(1);
        })?;
        Ok(Self { frame_receiver, current_frame: Cursor::default() })
    }
}

impl AsyncRead for FilteredStdin {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if self.current_frame.get_ref().is_empty() {
            // A closed channel results in an empty read, which is the end of the stream.
            self.current_frame = Cursor::new(ready!(self.frame_receiver.poll_recv(context)).unwrap_or_default());
        }
        let frame = &mut self.current_frame;
        let unread_length = frame.get_ref().len() - frame.position() as usize;
        let length = frame.read(buffer.initialize_unfilled_to(unread_length.min(buffer.remaining())))?;
        buffer.advance(length);
        if length == unread_length {
            *frame = Cursor::default();
        }
        Poll::Ready(Ok(()))
    }
}

/// Standard output, written on the calling thread: a handoff to another thread takes as long as a hover request.
///
/// It bypasses the line buffering of [`io::Stdout`], which would split each frame into two writes.
pub(super) struct BlockingStdout(File);

impl BlockingStdout {
    pub(super) fn new() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Self(handle.into()))
    }
}

impl AsyncWrite for BlockingStdout {
    fn poll_write(mut self: Pin<&mut Self>, _context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        // A write fails if the client has disconnected. tower-lsp would only log that error.
        if self.0.write_all(bytes).is_err() {
            process::exit(1);
        }
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _context: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _context: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
