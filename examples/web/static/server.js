// Requests to the server. They take turns, so that a slow answer never replaces a newer one.
export async function ask(path, data) {
  const post = data && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  const response = await fetch(path, { cache: "no-store", signal: AbortSignal.timeout(60_000), ...post });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

// Gives a function that runs each job after the one before. `data-jobs` counts those still to finish.
export function queue(failed) {
  let last = Promise.resolve(), jobs = 0;
  return (job) => {
    document.body.dataset.jobs = ++jobs;
    return (last = last.then(job).catch(failed).finally(() => (document.body.dataset.jobs = --jobs)));
  };
}
