/**
 * Returns a function that runs `task`, never concurrently. All calls made during a run are coalesced into one
 * further run, so fast typing neither queues requests nor waits for a debounce timer.
 */
export function coalesceCalls(task: () => Promise<void>): () => Promise<void> {
  let isRunning = false;
  let isRequested = false;
  return async () => {
    isRequested = true;
    if (isRunning) {
      return;
    }
    isRunning = true;
    try {
      while (isRequested) {
        isRequested = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}
