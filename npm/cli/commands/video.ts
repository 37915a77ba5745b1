import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { counted } from '../../files/common/wording.js';
import { motionOptions, trackerOptions } from '../../generated/options.js';
import {
  type DetectMotionOptions,
  detectMotion,
  findVisits,
  intervalRows,
  type PersonBox,
  type ReadPositionOptions,
  readPositions,
  TempolearnError,
  type TrackedVideo,
  type TrackPeopleOptions,
  trackPeople,
  type VisitOptions,
  type Visits,
  type Zone,
} from '../../index.js';
import type { OptionInfo } from '../../runtime/options.js';
import { BYTES_PER_PIXEL } from '../../sensing/frames.js';
import { describeIntervals, INTERVALS_HELP, prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom, parseJson } from '../flags.js';
import { addReadFlags, readWith, warn } from '../input.js';
import { claimInput, prepareOutput, print, table } from '../output.js';

const POLYGONS_HELP = 'A JSON list of { name, polygon: [{ x, y }] }, with x and y from 0 to 1.';
const TABLE_ENDING = /\.(csv|tsv|txt|json|jsonl|xlsx)$/i;
const FILM_ENDING = /\.(avi|mp4|m4v|mov|mkv|webm|mpe?g|wmv)$/i;

const frameOptions: OptionInfo[] = [
  { name: 'width', type: 'number', help: 'Of a frame, in pixels.' },
  { name: 'height', type: 'number', help: 'Of a frame, in pixels.' },
  {
    name: 'pixelFormat',
    type: 'string',
    choices: Object.keys(BYTES_PER_PIXEL),
    help: 'Of the raw video.',
    default: 'gray',
  },
];

async function readZones(path: unknown): Promise<Zone[] | undefined> {
  if (typeof path !== 'string') return undefined;
  await claimInput(path);
  return parseJson(await readFile(path, 'utf8'), path);
}

async function openVideo(path: string | undefined): Promise<AsyncIterable<Uint8Array>> {
  if (path === undefined || path === '-') return process.stdin;
  await claimInput(path);
  if (!FILM_ENDING.test(path)) return createReadStream(path, { highWaterMark: 2 ** 20 });
  throw new TempolearnError(
    'invalid-file',
    `${path} is not raw video. Pipe it through ffmpeg, and give its --width, --height and --frame-rate: ` +
      'ffmpeg -v error -i FILM -pix_fmt gray -f rawvideo - | tempolearn ...',
  );
}

async function findMotion(path: string | undefined, flags: Flags): Promise<void> {
  const detectors = (await readZones(flags.detectors)) as Zone[];
  const video = await openVideo(path);
  const save = await prepareExport(flags.out);
  const options = optionsFrom<DetectMotionOptions>(flags, [...frameOptions, ...motionOptions]);
  const data = await detectMotion(video, { ...options, detectors });
  await save(() => intervalRows(data));
  print(flags, data, () => [describeIntervals(data, flags)]);
}

async function visitsInVideo(path: string | undefined, flags: Flags, options: VisitOptions): Promise<TrackedVideo> {
  const video = await openVideo(path);
  const given = optionsFrom<TrackPeopleOptions>(flags, [...frameOptions, ...trackerOptions]);
  const tracked = await trackPeople(video, { ...given, ...options });
  const causes = { 'light-changed': 'The light changed', 'camera-moved': 'The camera moved' };
  warn(
    tracked.disturbances.map(
      ({ state, start, end }) => `${causes[state]}: nobody was seen from ${start.toFixed(1)} to ${end.toFixed(1)} s.`,
    ),
  );
  return tracked;
}

async function visitsInTable(path: string, flags: Flags, options: VisitOptions): Promise<Visits> {
  if (flags.boxes)
    throw new TempolearnError('invalid-option', '--boxes needs video, and this is a table of positions.');
  const { frameRate, anchor } = flags as ReadPositionOptions;
  const read = await readWith(
    ([source], given) => readPositions(source, { ...given, frameRate, anchor }),
    [path],
    flags,
  );
  warn(read.warnings);
  const { width = 1, height = 1 } = flags as { width?: number; height?: number };
  const positions = read.positions.map((position) => ({ ...position, x: position.x / width, y: position.y / height }));
  return findVisits({ ...read, positions }, options);
}

function describeZones({ zones, intervals }: Visits): string {
  const rows = zones.map(({ name }) => {
    const visits = intervals.filter(({ action }) => action === name);
    return [name, visits.length, new Set(visits.map(({ recording }) => recording)).size];
  });
  return table(['zone', 'visits', 'people'], rows);
}

function warningsAbout({ zones, intervals, unfinished }: Visits, flags: Flags): string[] {
  if (zones.length === 0)
    return ['There are too few paths to find zones in. Draw your own, and give them with --zones.'];
  if (intervals.length === 0 && !flags.finished) {
    return [
      'Nobody was in any zone. Zones are in shares of --width and --height, or without those in the units of x and y.',
    ];
  }
  if (unfinished.length === 0 || flags.finished) return [];
  const who = unfinished.length === 1 ? 'One person was' : `${unfinished.length} people were`;
  return [`${who} still in view at the end. Before learning with --ends, leave them out with --finished.`];
}

const boxRows = (boxes: PersonBox[]) =>
  boxes.map(({ frame, id, left, top, width, height }) => ({ frame, id, left, top, width, height }));

async function track(path: string | undefined, flags: Flags): Promise<void> {
  const options = { zones: await readZones(flags.zones ?? flags.detectors), finished: Boolean(flags.finished) };
  const saveVisits = await prepareExport(flags.out);
  const saveBoxes = await prepareExport(flags.boxes);
  const saveZones = typeof flags.saveZones === 'string' ? await prepareOutput(flags.saveZones) : undefined;
  const isTable = path !== undefined && TABLE_ENDING.test(path);
  const tracked = isTable ? undefined : await visitsInVideo(path, flags, options);
  const visits = tracked ?? (await visitsInTable(String(path), flags, options));
  warn(warningsAbout(visits, flags));
  await saveVisits(() => intervalRows(visits));
  await saveBoxes(() => boxRows(tracked?.boxes ?? []));
  await saveZones?.(`[\n${visits.zones.map((zone) => JSON.stringify(zone)).join(',\n')}\n]\n`);
  print(flags, visits, () => [
    Boolean(flags.out) &&
      tracked &&
      `Followed ${tracked.people} ${tracked.people === 1 ? 'person' : 'people'} through ${counted(tracked.frames, 'frame')}.`,
    Boolean(flags.out) && describeZones(visits),
    describeIntervals(visits, flags),
  ]);
}

export function addVideoCommands(program: Command): void {
  const motion = program
    .command('motion [video]')
    .description('Find intervals of motion in raw video, from a file or from standard input.')
    .requiredOption('--detectors <file>', POLYGONS_HELP)
    .option('--out <file>', INTERVALS_HELP)
    .action((path?: string) => findMotion(path, motion.optsWithGlobals()));
  addFlags(motion, [...frameOptions, ...motionOptions]);

  const tracking = program
    .command('track [file]')
    .description("Follow people in raw video, or take a table of their positions, and list each one's visits to zones.")
    .option('--zones <file>', `${POLYGONS_HELP} Without it, zones are found in the paths.`)
    .option('--detectors <file>', 'The same as --zones.')
    .option('--out <file>', INTERVALS_HELP)
    .option('--boxes <file>', 'Save frame,id,left,top,width,height for each person in each frame, in pixels.')
    .option('--save-zones <file>', 'Save the zones, for --zones.')
    .option('--finished', 'Leave out the people who are still in view at the end.')
    .action((path?: string) => track(path, tracking.optsWithGlobals()));
  addReadFlags(addFlags(tracking, [...frameOptions, ...trackerOptions]));
}
