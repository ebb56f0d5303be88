//! The background thread, which keeps a replica of each open file and runs jobs on the replicas in order.

use std::sync::mpsc;
use std::{io, thread};

use anyhow::{Context, Result};
use foldhash::HashMap;
use lsp_types::Url;
use maplint_ide::{Replica, catch_panic};
use tokio::sync::oneshot;

use super::state::SharedState;

type Job = Box<dyn FnOnce(&mut ReplicaStore) + Send>;

/// A handle to the thread. The thread ends when the last handle is dropped.
#[derive(Clone)]
pub(super) struct Worker {
    job_sender: mpsc::Sender<Job>,
}

impl Worker {
    /// Starts the thread, which replicates the files in `state`.
    pub(super) fn start(state: SharedState) -> io::Result<Self> {
        let (job_sender, job_receiver) = mpsc::channel::<Job>();
        thread::Builder::new().name("worker".into()).spawn(move || {
            let mut store = ReplicaStore { state, replicas: HashMap::default() };
            for job in job_receiver {
                job(&mut store);
            }
        })?;
        Ok(Self { job_sender })
    }

    /// Runs `job` on the revision that `uri` has when the job starts. Fails if the file is closed or `job` panics.
    /// If the future is dropped before the job starts, the job is skipped.
    pub(super) async fn run_job<T: Send + 'static>(
        &self,
        uri: Url,
        job: impl FnOnce(&Replica) -> T + Send + 'static,
    ) -> Result<T> {
        let (result_sender, result_receiver) = oneshot::channel();
        self.submit_job(move |store| {
            if !result_sender.is_closed() {
                _ = result_sender.send(store.run_on_replica(uri, job));
            }
        });
        result_receiver.await.context("the worker thread has stopped")?
    }

    /// Frees the replica of a closed file.
    pub(super) fn remove_replica(&self, uri: Url) {
        self.submit_job(move |store| drop(store.replicas.remove(&uri)));
    }

    fn submit_job(&self, job: impl FnOnce(&mut ReplicaStore) + Send + 'static) {
        // If the thread has stopped, dropping the job closes its result channel.
        _ = self.job_sender.send(Box::new(job));
    }
}

struct ReplicaStore {
    state: SharedState,
    replicas: HashMap<Url, Replica>,
}

impl ReplicaStore {
    fn run_on_replica<T>(&mut self, uri: Url, job: impl FnOnce(&Replica) -> T) -> Result<T> {
        let update = self.state.lock().files.get_mut(&uri).map(|file| file.document.take_replica_update());
        let update = update.context("The map is no longer open in the editor.")?;
        // After a panic the replica may be inconsistent, so it is stored again only on success.
        let previous = self.replicas.remove(&uri);
        // Only one replica keeps its caches, which bounds the memory of many open files.
        self.replicas.values_mut().for_each(Replica::clear_caches);
        let replica = catch_panic(|| update.apply_to(previous))?;
        let result = catch_panic(|| job(&replica))?;
        self.replicas.insert(uri, replica);
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use lsp_types::TextDocumentItem;
    use maplint_formats::text::position::PositionEncoding;
    use maplint_ide::PanicError;

    use super::*;
    use crate::lsp::open_file::OpenFile;

    #[test]
    fn worker_continues_after_a_job_panics() {
        let uri = Url::parse("untitled:a.level").unwrap();
        let item = TextDocumentItem::new(uri.clone(), "bitfighter".into(), 1, "GameType\n".into());
        let state = SharedState::default();
        state.lock().files.insert(uri.clone(), OpenFile::new(item, PositionEncoding::Utf16, &[]).unwrap());
        let worker = Worker::start(state).unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();

        let error = runtime.block_on(worker.run_job::<()>(uri.clone(), |_| panic!("a bug in a rule"))).unwrap_err();
        assert!(error.is::<PanicError>());
        assert_eq!(runtime.block_on(worker.run_job(uri, |_| 7)).unwrap(), 7);
    }
}
