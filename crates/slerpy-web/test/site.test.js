import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import {
  DESKTOP, PHONE, clipboard, figures, inProject, press, screenshot, settle, site, slerpy, stop, visit, withPage,
} from "./browser.js";

after(stop);

// Places in the window at the desktop size.
const FIELD_B = [1150, 342];
const SAVE_REPAIRED = [1100, 381];

const numbers = (text) => text.split(",").map(Number);

function assertClose(found, expected) {
  assert.equal(found.length, expected.length);
  // Without fused multiply-add, the browser rounds differently in the last digits.
  found.forEach((number, at) => assert.ok(Math.abs(number - expected[at]) < 1e-9, `${found} is not ${expected}`));
}

async function click(page, place) {
  await page.mouse.click(...place);
  await settle(page);
}

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("the download is at most 3 MB gzipped", () => {
  const sizes = readdirSync(inProject("target/web")).map((name) => gzipSync(readFileSync(inProject(`target/web/${name}`))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 3_000_000);
});

test("compare plays, changes preset, and keeps its link", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page);
    await screenshot(page, "web-compare");
    await press(page, "Enter");
    const end = await figures(page, (found) => found.p === "1");
    assertClose(numbers(end["axis pose"]), [90, 60, 90]);

    await press(page, "n");
    await figures(page, (found) => found.A === "170, 0, 0");
    await page.waitForURL(/a=170,0,0&b=-170,0,0/);
  }));

test("a shared link gives the numbers of the command line", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page, "#compare?from=unity&a=10,20,30&b=-75,160,5");
    const found = await figures(page);
    for (const { name, travel, deviation } of JSON.parse(slerpy("compare", "10,20,30", "-75,160,5", "--from", "unity", "--json")).methods.slice(0, 3)) {
      assertClose([Number(found[`${name} travel`]), Number(found[`${name} deviation`])], [travel, deviation]);
    }

    await page.goto(`${site}#convert?from=unity&to=ros&value=10,20,30`);
    const converted = await figures(page, (found) => "right xyzw" in found);
    assertClose(numbers(converted["right xyzw"]), numbers(slerpy("convert", "10,20,30", "--from", "unity", "--to", "ros:xyzw")));
    await screenshot(page, "web-convert");
  }));

test("a malformed link opens the usual scene with a message", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page);
    const corner = { clip: { x: 700, y: 50, width: 280, height: 50 } };
    const plain = await page.screenshot(corner);
    await page.goto(`${site}#gimbal?angles=<script>`);
    await screenshot(page, "web-malformed");
    assert.notDeepEqual(await page.screenshot(corner), plain);
    assert.equal((await figures(page)).B, "90, 60, 90");
  }));

test("numbers can be copied from a field and pasted into it", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page);
    await click(page, FIELD_B);
    await press(page, "Control+c");
    assert.equal(await clipboard(page), "90, 60, 90");
    await page.evaluate(() => navigator.clipboard.writeText("Vector3(120, 40, 30)"));
    await press(page, "Control+v", "Enter");
    await figures(page, (found) => found.B === "120, 40, 30");
  }));

test("a picked BVH is checked, repaired and downloaded, as is its picture", () =>
  withPage(DESKTOP, async (page) => {
    const path = inProject("examples/wave.bvh");
    await visit(page);
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
    await picker.setFiles(path);
    const found = await figures(page, (found) => "time" in found);
    const { findings } = JSON.parse(slerpy("check", path, "--json", "--allow", "euler-flip"));
    assert.ok(findings.length > 0);
    findings.forEach(({ kind, track }) => assert.ok(`${kind} in ${track}` in found));
    await screenshot(page, "web-file");

    const repaired = await downloaded(page, () => click(page, SAVE_REPAIRED));
    assert.equal(repaired.name, "wave-repaired.bvh");
    assert.equal(repaired.bytes.toString(), slerpy("repair", path, "-o", "-"));
    const picture = await downloaded(page, () => press(page, "Control+s"));
    assert.equal(picture.bytes.toString("latin1", 1, 4), "PNG");
  }));

test("a dropped log is opened", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page);
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["time [s],qx,qy,qz,qw\n0,0,0,0,1\n2,0,0,0,-1\n"], "log.csv"));
      return transfer;
    });
    await page.dispatchEvent("#viewer", "drop", { dataTransfer });
    await figures(page, (found) => Object.keys(found).some((name) => name.startsWith("sign-flip")));
  }));

test("a glTF file is opened with its buffer, after it was refused alone", () =>
  withPage(DESKTOP, async (page) => {
    await visit(page);
    const gltf = JSON.parse(readFileSync(inProject("examples/arm.gltf")));
    const file = (name, buffer) => ({ name, mimeType: "", buffer });
    const binary = file("arm.bin", Buffer.from(gltf.buffers[0].uri.split(",")[1], "base64"));
    gltf.buffers[0].uri = binary.name;
    const text = file("arm.gltf", Buffer.from(JSON.stringify(gltf)));
    await page.locator("#picker").setInputFiles([text]);
    await screenshot(page, "web-refused");
    await page.locator("#picker").setInputFiles([binary, text]);
    await figures(page, (found) => "Quaternion w" in found);
  }));

test("a phone reaches every scene and turns a cube by touch", () =>
  withPage(PHONE, async (page) => {
    await visit(page);
    for (const [tab, name] of [[1, "gimbal"], [2, "camera"], [3, "convert"], [0, "compare"]]) {
      await page.touchscreen.tap(43 + 76 * tab, 55);
      await page.waitForURL(new RegExp(`#${name}\\?`));
      await screenshot(page, `phone-${name}`);
    }
    const session = await page.context().newCDPSession(page);
    for (const [type, x] of [["touchStart", 90], ["touchMove", 110], ["touchMove", 140], ["touchEnd"]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 215 }] : [] });
      await settle(page);
    }
    await page.waitForURL((url) => !url.hash.includes("a=0,0,0"));
  }));

test("there is a message while it loads, and one without WebGL", () =>
  withPage(PHONE, async (page) => {
    await page.route("**/*.wasm", () => {});
    await page.goto(site, { waitUntil: "commit" });
    await page.getByText("Loading the viewer").waitFor();

    const other = await page.context().newPage();
    await other.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await other.goto(site);
    await other.getByText("needs WebGL").waitFor();
    await screenshot(other, "phone-no-webgl");
  }));
