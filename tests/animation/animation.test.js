// What Slerpy writes, judged by the Khronos validator and by three.js.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import { after, test } from "node:test";

import validator from "gltf-validator";
import { Matrix3, Quaternion, Vector3 } from "three";

import { load } from "./players.js";

const ROOT = resolve(import.meta.dirname, "../..");
const SLERPY = process.env.SLERPY ?? join(ROOT, "target/debug/slerpy");
const [EXAMPLES, CORPUS] = [join(ROOT, "examples"), join(ROOT, "../shared/corpus")];

/** three.js keeps times and values in f32. Positions are relative to the size of the figure. */
const TOLERANCE = 1e-4;
/** How many of a clip's keys are compared, evenly spread. */
const MOMENTS = 40;

const scratch = mkdtempSync(join(tmpdir(), "slerpy-"));
after(() => rmSync(scratch, { recursive: true }));

test("the corpus is there", { skip: !existsSync(CORPUS) && !process.env.CI }, () => {
  assert.ok(existsSync(CORPUS), "CI needs ../shared beside the checkout");
});

function sources(...extensions) {
  const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const paths = [EXAMPLES, CORPUS].filter(existsSync).flatMap(within);
  return paths.filter((path) => extensions.includes(extname(path))).sort();
}

/** Runs a command on `source`, and returns the path of its output, in a folder of its own. */
function slerpy(command, source, flags, extension) {
  const output = join(mkdtempSync(join(scratch, "out")), `out.${extension}`);
  execFileSync(SLERPY, [command, source, ...flags, "-o", output], { stdio: "pipe" });
  return output;
}

/** How often the validator gives each error or warning. */
async function complaints(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(readFileSync(join(dirname(path), decodeURIComponent(uri)))),
  });
  const counts = {};
  for (const { code } of issues.messages.filter(({ severity }) => severity <= 1)) {
    counts[code] = (counts[code] ?? 0) + 1;
  }
  return counts;
}

async function assertValid(path, known = {}) {
  const found = Object.entries(await complaints(path));
  assert.deepEqual(found.filter(([code, count]) => count > (known[code] ?? 0)), []);
}

/**
 * At the keys of `actual`, and halfway between if asked, each joint is where `expected` has it,
 * once that is carried by the rows `axes` and multiplied by `scale`.
 */
function assertSameMotion(actual, expected, { axes, scale = 1, between = false } = {}) {
  const map = axes ? new Matrix3(...axes) : new Matrix3();
  const keys = actual.times.filter((_, key) => key % Math.ceil(actual.times.length / MOMENTS) === 0);
  const halfway = between ? keys.slice(1).map((time, at) => (time + keys[at]) / 2) : [];
  const names = [...expected.joints.keys()].filter((name) => actual.joints.has(name));
  const isMoved = (name) => expected.curves.some(({ object }) => object === expected.joints.get(name));
  assert.ok(keys.length > 0 && names.length > 0);
  assert.deepEqual([...expected.joints.keys()].filter((name) => isMoved(name) && !names.includes(name)), []);
  for (const time of [...keys, ...halfway, actual.times.at(-1)]) {
    const [found, wanted] = [actual.pose(time), expected.pose(time)];
    const size = scale * Math.max(1e-3, ...[...wanted.values()].map(({ position }) => position.length()));
    for (const name of names) {
      const { position, rotation } = wanted.get(name);
      // A mirror reverses the sense of a turn.
      const axis = new Vector3().copy(rotation).applyMatrix3(map).multiplyScalar(map.determinant());
      const turn = new Quaternion(...axis, rotation.w).invert().multiply(found.get(name).rotation);
      const radians = 2 * new Vector3().copy(turn).length();
      const distance = position.applyMatrix3(map).multiplyScalar(scale).distanceTo(found.get(name).position);
      assert.ok(distance <= TOLERANCE * size, `${name} is ${distance} away at ${time} s`);
      assert.ok(radians <= TOLERANCE, `${name} is turned by ${radians} rad at ${time} s`);
    }
  }
}

const BVH_JOBS = [
  ["convert --to intrinsic-xyz", "bvh"],
  ["convert --to best", "bvh"],
  ["repair", "bvh"],
  ["resample --rate 50 --to intrinsic-yzx", "bvh"],
  ["convert --from maya:cm --to blender:m", "bvh", { axes: [1, 0, 0, 0, 0, -1, 0, 1, 0], scale: 0.01 }],
  ["convert --from maya:cm --to unity:m", "bvh", { axes: [-1, 0, 0, 0, 1, 0, 0, 0, 1], scale: 0.01 }],
  ["convert --from maya:cm", "glb", { scale: 0.01, between: true }],
  ["resample --from blender:m --rate 24", "gltf", { axes: [1, 0, 0, 0, 0, 1, 0, -1, 0] }],
];

for (const source of sources(".bvh")) {
  for (const [job, extension, how] of BVH_JOBS) {
    test(`${basename(source)}: ${job} to ${extension}`, async () => {
      const [command, ...flags] = job.split(" ");
      const output = slerpy(command, source, flags, extension);
      const [actual, expected] = [await load(output), await load(source)];
      assert.deepEqual([...actual.players[0].joints.keys()], [...expected.players[0].joints.keys()]);
      assertSameMotion(actual.players[0], expected.players[0], how);
      if (extension !== "bvh") await assertValid(output);
    });
  }
}

const GLTF_JOBS = [
  ["convert", "gltf", { between: true }],
  ["convert", "glb", { between: true }],
  ["repair", "gltf", { between: true }],
  ["repair", "glb", { between: true }],
  ["resample --rate 50", "gltf"],
  ["resample --rate 7", "glb"],
];

for (const source of sources(".gltf", ".glb")) {
  for (const [job, extension, how] of GLTF_JOBS) {
    test(`${basename(source)}: ${job} to ${extension}`, async () => {
      const [command, ...flags] = job.split(" ");
      const output = slerpy(command, source, flags, extension);
      await assertValid(output, await complaints(source));
      const [actual, expected] = [await load(output), await load(source)];
      assert.ok(expected.vertices.length > 0);
      assert.deepEqual(actual.vertices, expected.vertices);
      assert.equal(actual.players.length, expected.players.length);
      actual.players.forEach((player, clip) => assertSameMotion(player, expected.players[clip], how));
    });
  }

  test(`${basename(source)}: fewer keys`, async () => {
    await assertValid(slerpy("convert", source, ["--tolerance", "1"], "glb"), await complaints(source));
  });

  test(`${basename(source)}: each clip to bvh`, async () => {
    for (const expected of (await load(source)).players) {
      const { players } = await load(slerpy("convert", source, ["--clip", expected.name], "bvh"));
      assertSameMotion(players[0], expected);
    }
  });
}

test("a pose log becomes a node that flies the same way", async () => {
  const source = join(EXAMPLES, "flight.txt");
  const output = slerpy("convert", source, ["--from", "ros"], "gltf");
  await assertValid(output);
  const [player] = (await load(output)).players;
  const rows = readFileSync(source, "utf8").trim().split("\n").filter((line) => !line.startsWith("#"));
  assert.equal(player.times.length, rows.length);
  // ROS is x forward, y left and z up. glTF is z forward, x left and y up.
  const carried = ({ x, y, z }) => new Vector3(y, z, x);
  for (const [stamp, x, y, z, ...xyzw] of rows.map((row) => row.split(" ").map(Number))) {
    const [{ position, rotation }] = player.pose(stamp - 1_700_000_000).values();
    assert.ok(position.distanceTo(carried({ x, y, z })) < TOLERANCE);
    for (const axis of [new Vector3(1, 0, 0), new Vector3(0, 0, 1)]) {
      const expected = carried(axis.clone().applyQuaternion(new Quaternion(...xyzw).normalize()));
      assert.ok(carried(axis).applyQuaternion(rotation).distanceTo(expected) < TOLERANCE);
    }
  }
});

test("real logs become valid glTF", { skip: !existsSync(CORPUS) }, async () => {
  for (const [log, flags] of [
    ["trajectory/tum_fr2_desk_groundtruth.txt", "--from ros"],
    ["trajectory/euroc_v102_groundtruth.csv", "--from ros"],
    ["csv/ros_tf_vicon.csv", "--from ros"],
    ["csv/px4_sample_attitude.csv", "--from px4"],
  ]) {
    await assertValid(slerpy("repair", join(CORPUS, log), ["--fill-gaps", ...flags.split(" ")], "glb"));
  }
});

test("the judges notice what is wrong", async () => {
  const source = join(EXAMPLES, "wave.bvh");
  const [expected] = (await load(source)).players;
  const relabelled = join(scratch, "relabelled.bvh");
  const text = readFileSync(source, "utf8");
  writeFileSync(relabelled, text.replaceAll("Yrotation Xrotation", "Xrotation Yrotation"));
  const [actual] = (await load(relabelled)).players;
  assert.throws(() => assertSameMotion(actual, expected), /is turned by|away/);

  const output = slerpy("convert", source, ["--from", "maya:cm"], "gltf");
  writeFileSync(output, readFileSync(output, "utf8").replace('"VEC4"', '"VEC3"'));
  await assert.rejects(assertValid(output));
});
