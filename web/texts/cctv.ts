import { count, counted, decimal, list } from './format.js';
import { texts as rules } from './rules.js';

const UNITS: [seconds: number, name: string][] = [
  [86_400, 'days'],
  [3600, 'h'],
  [60, 'min'],
];

function span(length: number, isInSeconds = true): string {
  const [size, unit] = UNITS.find(([size]) => length >= 2 * size) ?? [1, 's'];
  if (!isInSeconds) return `${decimal(length)} time ${length === 1 ? 'unit' : 'units'}`;
  return `${length < 10 ? decimal(Number(length.toPrecision(2))) : count(length / size)}\u00a0${unit}`;
}

interface Next {
  zone?: string;
  probability: number;
  seconds?: number;
}

const countdown = ({ seconds }: Next) => (seconds === undefined ? '' : ` in ${count(Math.ceil(seconds))} s`);

export const texts = {
  name: 'CCTV',
  simulator: 'Simulated park',
  moveCameras: 'Moving the cameras',
  cameraHandle: (name: string, x: number, y: number) =>
    `Camera ${name}, ${decimal(x)} m across and ${decimal(y)} m down. The arrow keys move it.`,
  traffic: 'Traffic',
  crowd: (people: number) => (people === 0 ? 'one by one' : `about ${people} at once`),
  turnLeft: 'Use the upper path',
  oncoming: 'Come from the right',
  walkers: 'Walkers to learn from',
  target: 'What to predict',
  targetHint: 'Where many things start at once, as in signals, pick one.',
  anyAction: 'Whichever is next',
  scene: 'The scene',
  park: 'The park',
  parkNow: (people: number, seeing: string[]) =>
    `A path forks into an upper and a lower one, with ${counted(people, 'person', 'people')} on them. ` +
    (seeing.length > 0 ? `Seen by ${list(seeing)}.` : 'No camera sees anyone.'),
  lamps: {
    on: 'on',
    off: 'off',
    end: 'the end',
    recording: (name: string, isOver: boolean) => `Recording “${name}”${isOver ? ' is over' : ''}.`,
    next: (unlisted: number) =>
      `Each figure is the chance of coming next.${unlisted > 0 ? ` Rarer outcomes share another ${rules.share(unlisted)}.` : ''}`,
    soon: (within: number | undefined, isInSeconds: boolean) =>
      within === undefined ? '' : `Each figure is the chance of starting within ${span(within, isInSeconds)}.`,
  },
  unseen: 'Nothing has been seen. Put a camera on a path.',
  test: (walkers: number) => `On ${walkers} new walkers.`,
  cameras: {
    name: 'Cameras',
    title: 'What do the cameras tell us?',
    lead: 'Each camera reports only that someone is there, not who it is or where they are going. Drag one to move it.',
    onOwnData: {
      title: 'What happens in your data?',
      lead: 'Each of your commonest actions stands in for a camera, and its lamp is lit while it goes on.',
    },
    record: 'What the computer gets',
    routes: 'The four ways across',
    routesNote: 'The cameras on each, and how many people take it.',
    route: (cameras: string[]) => cameras.join(' ') || 'unseen',
    task: 'The computer sees neither this list nor the park. From the timeline alone, it must say which camera will be next.',
  },
  train: {
    name: 'Train',
    title: 'Can it find the paths without a map?',
    lead: 'The learner that works out card games now gets camera sightings, and evolves rules for which comes next.',
    onOwnData: {
      title: 'Which rules does your data follow?',
      lead: 'It evolves rules for which of your actions starts next.',
    },
  },
  predict: {
    name: 'Predict',
    title: 'Which camera will be next?',
    lead: 'These walkers are new to it. Move a camera or change the traffic, and it trains again.',
    onOwnData: {
      title: 'What will be next?',
      lead: 'This is the part of your data that it did not learn from. Each prediction uses only what has happened so far.',
    },
    method: 'Predict by',
    methods: { auto: 'Its choice', ordered: rules.choosers.ordered, additive: rules.choosers.additive },
    next: 'What comes next',
    when: 'When?',
    wait({ median, low, high }: { median: number; low: number; high: number }, waited: number, isInSeconds?: boolean) {
      const left = (length: number) => span(Math.max(0, length - waited), isInSeconds);
      if (waited > high) return 'Later than usual.';
      const range = left(low) === left(high) ? '' : ` (usually ${left(low)} to ${left(high)})`;
      return `${waited > median ? 'Any moment' : `In about ${left(median)}`}${range}.`;
    },
    training: 'Training…',
    score: 'Running score',
    crowded:
      'To be right it must name all that start together. Pick one under “What to predict” for an easier question.',
  },
  video: {
    name: 'Video',
    title: 'Can it learn from a video?',
    lead: 'Pixels that change are motion, and motion in a detector is a sighting. Drag on the picture to draw a detector.',
    onOwnData: {
      lead: 'This screen needs a film, so it does not use your file. Try the example, or choose Video or Webcam.',
    },
    source: 'Pictures from',
    sources: { example: 'Example', file: 'Video', webcam: 'Webcam' },
    speed: 'Video speed',
    threshold: 'Least change',
    thresholdHint: 'A pixel has moved if its brightness, from 0 to 255, changes by more.',
    mask: 'Show the motion mask',
    drawDetectors: 'Drawing detectors',
    detectors: 'Detectors',
    detectorsHint: 'Drag one, or its corners. Any change starts the learning again.',
    add: 'Add',
    remove: (name = '') => `Remove ${name}`,
    shape: {
      whole: (name: string) => `Detector ${name}. The arrow keys move it.`,
      corner: (name: string, number: number) => `Corner ${number} of detector ${name}`,
    },
    tag: (name: string, chance?: number) => (chance === undefined ? name : `${name} ${rules.share(chance)}`),
    picture: 'The picture',
    pictureNow: (moving: string[]) => (moving.length > 0 ? `Motion in ${list(moving)}.` : 'No motion in any detector.'),
    openVideo: 'Open a video',
    webcamOn: 'Turn the webcam on',
    webcamOff: 'Turn the webcam off',
    invitations: {
      file: 'Or drop one here. Film from a camera that stands still. The pictures stay on this device and are never stored.',
      webcam: 'Wave a hand through the detectors in a pattern. The pictures stay on this device and are never stored.',
    },
    keptMotion: 'The motion from last time is shown until you start again.',
    unplayable: 'This browser cannot play that file as a video. MP4 with H.264, and WebM, work nearly everywhere.',
    noWebcam:
      'The webcam did not start. Check that there is one, that it is not in use, and that this page may use it.',
    insecure: 'Browsers offer the webcam only to a page from https, from localhost or from a file.',
    record: 'Motion in each detector',
    rules: 'What it has learnt',
    waiting: (seen: number, needed: number) =>
      `Nothing yet. It has ${seen} of the ${needed} sightings that it needs to begin.`,
    learnt: (sightings: number) => `From ${count(sightings)} sightings. It learns again as more come.`,
    scoreNote: 'Each prediction is made before the motion.',
  },
  follow: {
    name: 'Follow',
    title: 'Where is each person going?',
    lead: 'It follows each moving shape, and notes the zones that it passes. So everyone gets a prediction of their own.',
    onOwnData: {
      lead: 'This screen needs a film, so it does not use your file. Try the example, or choose Video or Webcam.',
    },
    drawZones: 'Drawing zones',
    zones: 'Zones',
    shape: {
      whole: (name: string) => `Zone ${name}. The arrow keys move it.`,
      corner: (name: string, number: number) => `Corner ${number} of zone ${name}`,
    },
    findZones: 'Find zones',
    tooEarly: 'Let a few more people cross first. Zones are found where their paths begin, end, stop and fork.',
    invitations: {
      file: 'Or drop one here. Film people from a camera that stands still. The pictures stay on this device and are never stored.',
      webcam:
        'Point it at an empty part of the room, and walk across, one after another. The pictures stay on this device and are never stored.',
    },
    pictureNow: (people: number) => `${counted(people, 'person', 'people')} in view.`,
    states: {
      starting: '',
      tracking: '',
      'light-changed': 'The light changed. Looking again…',
      'camera-moved': 'The camera moved. Keep it still.',
    },
    tag: (number: number, next: Next | undefined, isAlerted: boolean) =>
      `${isAlerted ? '! ' : ''}${number}${next ? ` → ${next.zone ?? 'out'}${countdown(next)}` : ''}`,
    people: 'Who goes where',
    nobody: 'Nobody is in view.',
    person: (number: number) => `Person ${number}`,
    route: (zones: string[]) =>
      zones.length > 0 ? `has been in ${zones.slice(-8).join(' ')}` : 'has not been in a zone yet',
    next: (next: Next) =>
      `${next.zone ? `Next: ${next.zone}${countdown(next)}` : 'Leaves next'} (${rules.share(next.probability)})`,
    learntEarlier: (people: number) => `Learnt from ${count(people)} earlier walkers, all simulated.`,
    learnt: (people: number) => `Learnt from ${count(people)} people. It learns again as more leave.`,
    waiting: (seen: number, needed: number) =>
      `It begins to predict when ${needed} people have crossed and left. So far: ${seen}.`,
    unseen: 'Nobody passes these zones. Put one on a path.',
    alerts: 'Alerts',
    noAlerts: 'None so far. An unusual route or a long stay raises one.',
    alerted: (number: number, time: number) => `Person ${number}, at ${count(time)} s:`,
    scoreNote: 'Each next zone, and each leaving.',
    visits: 'The visits of the people who have left',
  },
  tour: [
    {
      screen: 'cameras',
      target: 'sightings',
      text: 'A camera turns a walker into a bar on the timeline. The bars are all that the computer gets.',
      question: 'B has just seen someone. What else must you know to say where they are going?',
      answer: 'The camera before. After A they are heading for the junction; after C or E they are heading for A.',
      dependsOn: ['cctv.cameras'],
      onOwnData: {
        text: 'Each of your actions is a bar on the timeline. Rules are learnt from these bars, and from any details that they carry.',
        question: 'Step through it. Can you tell what comes next?',
      },
    },
    {
      screen: 'train',
      target: 'cctv.walkers',
      text: 'Rules evolve just as they do for cards. Read a few, and then let it learn from only 5 walkers.',
      question: 'What happens to its score on new walkers?',
      answer: 'It falls from about 85% to below 70%. Most routes have been walked only once, and once could be luck.',
      dependsOn: ['cctv.cameras', 'cctv.traffic', 'cctv.turnLeft', 'cctv.oncoming', 'cctv.noise', 'cctv.seed'],
      onOwnData: {
        target: 'rules',
        text: 'Rules evolve on three quarters of your data. Skip to the end, and read the first few.',
        question: 'Which did you know already, and which surprise you?',
      },
    },
    {
      screen: 'predict',
      target: 'test',
      isFresh: true,
      text: 'At the junction it gives C about two chances in three, close to the true 70%.',
      question: 'Why does it stop at about 85%, however long it learns?',
      answer:
        'Nobody can know which way a walker will turn, or where the next will come in. Knowing the routes gives 86%.',
      onOwnData: {
        text: 'The rules are scored on the part of your data that they never saw, beside two simpler ways to predict.',
        question: 'What does it mean if the Markov chain does as well?',
        answer:
          'The chain knows only the order of the latest few actions. So times and older history have not helped these rules.',
      },
    },
    {
      screen: 'predict',
      target: 'cctv.traffic',
      text: 'Raise the traffic to about 3 people at once.',
      question: 'Why does the score collapse?',
      answer:
        'Cameras do not say who they saw, so the sightings of different people mix. It falls below half, but timing keeps it ahead of the Markov chain.',
      dependsOn: ['cctv.cameras', 'cctv.turnLeft', 'cctv.oncoming', 'cctv.noise', 'cctv.walkers'],
      onOwnData: {
        target: 'next',
        text: 'Step on, and compare each prediction with what then happens. “Why?” gives the rule that speaks most for it.',
        question: 'Was a prediction of 70% wrong if something else came?',
        answer: 'No. It should miss about three times in ten.',
      },
    },
    {
      screen: 'video',
      target: 'video.threshold',
      keepsExample: true,
      text: 'Here it starts from pixels: yellow ones have changed. Run the example, and then try a video or the webcam.',
      question: 'What happens if the least change is 160?',
      answer: 'Too few pixels change that much, so the walkers pass unseen and there is nothing to learn from.',
      dependsOn: ['video.source'],
    },
    {
      screen: 'follow',
      target: 'score',
      keepsExample: true,
      text: 'Here it keeps a box on each person, so that each has a history. Run it, and watch the arrows and the countdowns.',
      question: 'About 3 people are in view at once. Cameras alone would mix them up. Why does the score hold here?',
      answer: 'The steps of different people no longer mix. Only the turn at the junction is left to chance.',
      dependsOn: ['follow.zones', 'video.source'],
    },
    {
      screen: 'follow',
      target: 'alerts',
      keepsExample: true,
      text: 'Let it run until two people have raised an alert. It knows nothing of faces, or of right and wrong.',
      question: 'What have those people done?',
      answer: 'Only something rare: one stood still in a zone, and one went from the upper path to the lower.',
      dependsOn: ['follow.zones', 'video.source'],
    },
  ],
};
