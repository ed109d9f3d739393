// Requests to our own server. They go past Streamlit, so an edit does not wait for a rerun.

export class Refusal extends Error {
  constructor({ error, stale }) {
    super(error);
    this.stale = stale;
  }
}

/** Throws a Refusal if the server answers no, and another error if it does not answer. */
export async function call(path, request) {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  });
  if (response.status >= 500) throw new Refusal({ error: "Urai met a fault of its own" });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

export const reasonOf = (error) =>
  error instanceof Refusal ? error.message : "Urai is not answering";
