// The page of arbiterd. Users' text only ever enters the page as text nodes.

/**
 * @typedef {{id: string, input: string, answer: string, interaction?: string}} Sample
 * @typedef {{format: string, text?: string, html?: string, pdf?: string}} Statement
 * @typedef {{name: string, title: string, takes: string, time_limit_ms?: number, memory_limit_kib: number,
 *   interactive?: boolean, multi_pass?: boolean, statement?: Statement, samples: Sample[], cases: string[]}} Problem
 * @typedef {{case: string, verdict: string, time_ms: number, memory_kib: number, transcript?: string}} Test
 * @typedef {{case: string, verdict: string, score: number | null, max_score: number | null, message: string,
 *   jury_note?: string, figure?: {svg?: string, text?: string}, tests?: Test[]}} Result
 */

/** @type {Record<string, string>} */
const VERDICTS = {
  AC: "Accepted", PC: "Partly correct", WA: "Wrong answer", PE: "Unreadable output", OLE: "Output limit exceeded",
  TLE: "Time limit exceeded", MLE: "Memory limit exceeded", RTE: "Run-time error", CE: "Compile error", JE: "Judge error",
};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
const part = (id) => find(id, HTMLElement);
const chooser = find("problem", HTMLSelectElement);
const cases = find("case", HTMLSelectElement);
const answer = find("answer", HTMLTextAreaElement);
const file = find("file", HTMLInputElement);
const token = find("token", HTMLInputElement);
const button = find("judge", HTMLButtonElement);

/** @type {Problem | undefined} */
let problem;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

class NeedsToken extends Error {}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function call(path, body) {
  const headers = new Headers({ "Content-Type": "application/json" });
  const saved = sessionStorage.getItem("token");
  if (saved) headers.set("Authorization", `Bearer ${saved}`);
  const response = await fetch(path, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  if (response.status === 401) throw new NeedsToken(saved ? "That token is not right." : "");
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail ?? `The service answered ${response.status}.`);
  return answer;
}

/** @param {() => Promise<void>} action */
async function attempt(action) {
  part("error").hidden = true;
  try {
    await action();
  } catch (fault) {
    part("error").textContent = fault instanceof Error ? fault.message : String(fault);
    part("error").hidden = !part("error").textContent;
    part("error").scrollIntoView({ block: "nearest" });
    if (fault instanceof NeedsToken) {
      sessionStorage.removeItem("token");
      part("sign-in").hidden = false;
      token.focus();
    }
  }
}

async function listProblems() {
  /** @type {{problems: Problem[]}} */
  const { problems } = await call("v1/problems");
  chooser.replaceChildren(...problems.map((p) => new Option(`${p.title} (${p.name})`, p.name)));
  const wanted = decodeURIComponent(location.hash.slice(1));
  if (problems.some((p) => p.name === wanted)) chooser.value = wanted;
  part("sign-in").hidden = true;
  part("chooser").hidden = false;
  chooser.focus();
  await showProblem();
}

async function showProblem() {
  /** @type {Problem} */
  const p = await call(`v1/problems/${encodeURIComponent(chooser.value)}`);
  if (p.name !== chooser.value) return; // another was chosen meanwhile
  problem = p;
  history.replaceState(null, "", `#${encodeURIComponent(p.name)}`);
  const takesAnswer = p.takes === "answer";
  part("title").textContent = p.title;
  part("limits").textContent = takesAnswer ? "" : describeLimits(p);
  showStatement(p.statement);
  part("samples").replaceChildren(...p.samples.flatMap(sampleParts));
  cases.replaceChildren(...p.cases.map((id) => new Option(id)));
  part("case-chooser").hidden = p.cases.length < 2;
  part("for-answer").hidden = !takesAnswer;
  part("file-label").textContent = takesAnswer ? "Or fill it from a file" : "Your program";
  file.required = !takesAnswer;
  file.value = "";
  part("result").replaceChildren();
  part("work").hidden = false;
}

/** @param {Problem} p */
function describeLimits(p) {
  const time = p.time_limit_ms ? `${p.time_limit_ms / 1000} s and ` : "";
  const limits = `${time}${p.memory_limit_kib / 1024} MiB for each ${p.multi_pass ? "pass" : "case"}`;
  return p.interactive ? `${limits}. Interactive: flush your output before you read.` : limits;
}

/** @param {Sample} s */
function sampleParts(s) {
  if (s.interaction) return [make("h3", {}, s.id), ...dialogueParts(s.interaction)];
  return [
    make("h3", {}, s.id), make("p", { class: "hint" }, "Input"), make("pre", { tabindex: "0" }, s.input),
    make("p", { class: "hint" }, "Output"), make("pre", { tabindex: "0" }, s.answer),
  ];
}

/** @param {string} text in the form of .interaction */
function dialogueParts(text) {
  const lines = text.split(/(?<=\n)/).map((line) => (line.startsWith(">") ? make("span", { class: "from-program" }, line) : line));
  return [
    make("p", { class: "hint" }, "The judge writes the lines with <, and the program those with >."),
    make("pre", { class: "dialogue", tabindex: "0" }, ...lines),
  ];
}

/** @param {Statement | undefined} statement */
function showStatement(statement) {
  if (statement?.html) {
    part("statement").innerHTML = statement.html; // the service has left out all raw HTML
  } else if (statement?.pdf) {
    part("statement").replaceChildren(make("a", { href: `data:application/pdf;base64,${statement.pdf}`, download: "statement.pdf" }, "The statement, as PDF"));
  } else {
    part("statement").replaceChildren(make("pre", { class: "message" }, statement?.text ?? "This problem has no statement."));
  }
}

/** @param {File} chosen */
async function textOf(chosen) {
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  const mark = bytes[0] * 256 + bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

/**
 * @param {Problem} p
 * @returns {Promise<Result>}
 */
async function judge(p) {
  const chosen = file.files?.[0];
  if (p.takes === "answer" || !chosen) return call("v1/check", { problem: p.name, case: cases.value, output: answer.value, explain: true });
  let submission = await call("v1/submissions", { problem: p.name, filename: chosen.name, source: await textOf(chosen), explain: true });
  while (submission.status !== "done") {
    if (p === problem) part("result").replaceChildren(submission.status === "queued" ? "Waiting in the queue…" : "Running…");
    submission = await call(`v1/submissions/${submission.id}?wait=2s`);
  }
  return submission.result;
}

/** @param {string} verdict */
const badge = (verdict) => make("span", { class: `verdict ${verdict}` }, verdict);

/** @param {Result} r */
function showResult(r) {
  const scored = r.score !== null && (r.max_score !== 1 || r.verdict === "PC");
  const score = scored ? `: ${Number(r.score?.toFixed(6))}${r.max_score === null ? "" : ` of ${r.max_score}`} points` : "";
  const parts = [
    make("h2", {}, badge(r.verdict), ` ${VERDICTS[r.verdict] ?? ""}${score}`),
    make(r.verdict === "CE" ? "pre" : "p", { class: "message" }, (r.tests && r.case ? `${r.case}: ` : "") + r.message),
  ];
  if (r.jury_note) parts.push(make("pre", { class: "message" }, r.jury_note));
  // As an image, a checker's SVG can run no script.
  if (r.figure?.svg) parts.push(make("img", { src: `data:image/svg+xml,${encodeURIComponent(r.figure.svg)}`, alt: "The checker's picture of this verdict" }));
  else if (r.figure?.text) parts.push(make("pre", {}, r.figure.text));
  const transcript = r.tests?.find((t) => t.case === r.case)?.transcript;
  if (transcript) parts.push(...dialogueParts(transcript));
  if (r.tests?.length) {
    /** @type {(tag: string, ...cells: (Node | string)[]) => HTMLElement} */
    const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    parts.push(make("table", {}, row("th", "Case", "Verdict", "ms", "MiB"),
      ...r.tests.map((t) => row("td", t.case, badge(t.verdict), String(t.time_ms), (t.memory_kib / 1024).toFixed(1)))));
  }
  part("result").replaceChildren(...parts);
  part("result").focus();
}

part("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", token.value.trim());
  token.value = "";
  void attempt(listProblems);
});

chooser.addEventListener("change", () => attempt(showProblem));

file.addEventListener("change", () => attempt(async () => {
  if (problem?.takes === "answer" && file.files?.[0]) answer.value = await textOf(file.files[0]);
}));

part("hand-in").addEventListener("submit", async (event) => {
  event.preventDefault();
  const p = problem;
  if (!p) return;
  button.disabled = true;
  part("result").replaceChildren("Judging…");
  await attempt(async () => {
    const result = await judge(p).finally(() => p === problem && part("result").replaceChildren());
    if (p === problem) showResult(result);
  });
  button.disabled = false;
});

void attempt(listProblems);
