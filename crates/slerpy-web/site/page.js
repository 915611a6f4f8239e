// Starts the viewer, and passes it links and files.

import { forgetLink } from "./host.js";
import load, { start } from "./slerpy.js";

// The viewer has 4 GB of memory at most, and holds a file several times over.
const MOST_BYTES = 256 * 2 ** 20;

const [canvas, message, status, picker] = ["viewer", "message", "status", "picker"].map((id) =>
  document.getElementById(id),
);

function say(text) {
  status.textContent = text;
  message.hidden = false;
}

// Several files are one and those that it refers to, as a .gltf does to its .bin.
async function open(viewer, files) {
  if (files.length === 0) return;
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    viewer.report("That is over 256 MB, which is too much for a browser. Use `slerpy view`.");
    return;
  }
  const names = files.map((file) => file.name);
  await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer()))).then(
    (contents) => viewer.openFiles(names, contents),
    (error) => viewer.report(`${names.join(", ")} cannot be read: ${error.message}`),
  );
  canvas.focus();
}

function connect(viewer) {
  addEventListener("hashchange", () => {
    forgetLink();
    viewer.openLink(location.hash);
  });
  picker.addEventListener("change", () => {
    open(viewer, [...picker.files]);
    picker.value = "";
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    const handle = (event) => {
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") open(viewer, [...event.dataTransfer.files]);
    };
    addEventListener(kind, handle, { capture: true });
  }
  addEventListener("error", () => {
    if (viewer.hasCrashed()) say("The viewer has stopped. Reload the page to start it again.");
  });
}

// When Chromium imitates a phone, it reports a size in device pixels that ignores the phone's
// density, and everything comes out too large. Without that report, eframe works the size out.
new ResizeObserver(([{ contentRect, devicePixelContentBoxSize: exact }]) => {
  if (exact && Math.abs(exact[0].inlineSize - contentRect.width * devicePixelRatio) > 2) {
    delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  }
}).observe(canvas);

const hasWebGl = ["webgl2", "webgl"].some((kind) => document.createElement("canvas").getContext(kind));
if (hasWebGl) {
  try {
    await load();
    connect(await start(canvas, location.hash));
    message.hidden = true;
    canvas.focus();
  } catch (error) {
    say(`The viewer could not start: ${error.message ?? error}`);
  }
} else {
  say(
    "The viewer needs WebGL, which this browser lacks or has turned off. Turn on hardware " +
      "acceleration in its settings, or make the same pictures with Slerpy’s command line.",
  );
}
