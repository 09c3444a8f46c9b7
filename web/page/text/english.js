/** @param {number} count */
const presses = (count) => (count === 1 ? "1 press" : `${count} presses`);
/** @param {number} count */
const parity = (count) => (count % 2 ? "odd" : "even");

/** The model for other languages, which the type checker holds to the same keys and arguments. */
export const english = {
  code: "en",
  name: "Lights Out",
  tagline: "The fewest presses, with proof",
  otherLanguage: "中文",
  theme: "Switch between light and dark",
  share: "Copy link",
  copied: "The link is copied. It opens this puzzle.",
  notCopied: "The address of this page now holds the puzzle. Copy it from the address bar.",
  close: "Close",
  comma: ", ",
  keys: "On the board, the arrow keys move and Space or Enter taps.",
  offline: "This page is one file. It works offline and sends nothing anywhere.",
  /** @param {string} cause */
  cannotStart: (cause) =>
    `This browser cannot run the solver, which needs WebAssembly with SIMD (${cause}).`,

  mode: "Mode",
  solve: "Solve",
  play: "Play",
  learn: "Learn",

  board: "Board",
  buttons: "Buttons",
  zoom: "Zoom",
  missing: "no cell",
  /** @param {number} row @param {number} column */
  cell: (row, column) => `row ${row}, column ${column}`,
  /** @param {number} layer */
  layer: (layer) => `layer ${layer}`,
  /** @param {number} light */
  light: (light) => `light ${light}`,
  /** @param {number} button */
  button: (button) => `button ${button}`,
  /** @param {number} state @param {number} states */
  state: (state, states) => (states > 2 ? `state ${state}` : state ? "on" : "off"),
  /** @param {number} times */
  pressTimes: (times) => (times > 1 ? `press ${times} times` : "press"),
  /** @param {number} weight */
  weighs: (weight) => (weight > 1 ? `marked ${weight}` : "marked"),
  /** @param {number} button @param {number} light @param {number} step */
  wire: (button, light, step) =>
    `button ${button} ${step ? `adds ${step} to` : "does not turn"} light ${light}`,

  tool: "What a tap does",
  toolLights: "Lights",
  toolPress: "Press",
  toolHoles: "Holes",
  clear: "Clear",
  fill: "Fill",
  random: "Random",
  wiring: "Wiring",
  wiringHelp:
    "Each row is a button and each column a light. Tap a square to set how far that button turns that light.",

  answer: "Answer",
  presses,
  solving: "Solving…",
  solvingHelp: "This puzzle takes a moment. You can keep editing.",
  searching: "Searching",
  stop: "Stop",
  stopped: "Stopped before an answer was found.",
  searchLonger: "Search longer",
  solved: "Solved",
  alreadySolved:
    "The board is already at its goal. Tap the lights to copy in your own, or paste it below.",
  noAnswer: "No answer",
  noSolution: "No solution",
  noUniformState: "Each state was ruled out in turn: no presses make all the lights alike.",
  proved: "Proved",
  provedFewest: "Proved fewest",
  notProved: "Best so far",
  pressRinged: "Press each marked cell once, in any order.",
  pressCounted: "Press each button as often as its mark says, in any order.",
  mayBeShorter: " This works, but a shorter way has not been ruled out.",
  fewest: "Fewest presses",
  fewestBetween: "Fewest is within",
  solutions: "Solutions",
  listPresses: "List the presses",
  listWitness: "List the marked lights",
  /** @param {number} now @param {number | null} wanted */
  parityWitness: (now, wanted) =>
    `Look at the lights marked with a diamond. Every press changes an even number of them. You have ${now} lit, ` +
    `so that number stays ${parity(now)} for ever, but the goal needs ${wanted ?? `an ${parity(now + 1)} number`}. ` +
    "If this board is from a game, check its lights and rules.",
  /** @param {number} states @param {number} now @param {number | null} wanted */
  weightedWitness: (states, now, wanted) =>
    "Multiply each marked light's state by the number on its diamond, and add them up. No press changes the " +
    `remainder of that sum on division by ${states}. It is ${now} now, but ` +
    (wanted === null
      ? "no board with all its lights alike has that remainder."
      : `the goal needs ${wanted}.`),

  puzzle: "Puzzle",
  preset: "Game",
  rows: "Rows",
  columns: "Columns",
  states: "States",
  pattern: "A press changes",
  wrap: "Edges",
  goal: "Goal",
  /** @param {string} least @param {string} most */
  between: (least, most) => `Enter a whole number from ${least} to ${most}.`,
  /** @param {number} state @param {number} states */
  allIn: (state, states) => (states > 2 ? `All ${state}` : state ? "All on" : "All off"),
  /** @type {Record<string, string>} */
  goals: { uniform: "All alike", drawn: "A picture" },
  /** @type {Record<string, string>} */
  wraps: { none: "Do not wrap", rows: "Rows wrap", columns: "Columns wrap", all: "Both wrap" },
  /** @type {Record<string, string>} */
  patterns: {
    plus: "The cell and its four neighbours",
    neighbours: "Only its four neighbours",
    x: "The cell and its diagonals",
    square: "The cell and all eight around it",
    knight: "The cell and a knight's moves",
    lines: "Its whole row and column",
    hex: "The cell and six neighbours (hex)",
    cube: "The cell and its neighbours on a cube",
    wired: "Whatever you wire it to",
  },
  /** @type {Record<string, string>} */
  presets: {
    custom: "Your own rules",
    classic: "Lights Out (classic)",
    mini: "Mini Lights Out",
    2000: "Lights Out 2000",
    deluxe: "Lights Out Deluxe",
    cube: "Lights Out Cube",
    merlin: "Merlin's Magic Square",
    xl25: "XL-25",
    alien: "Alien Tiles",
    statues: "Four statues (wire your own)",
  },

  paste: "Paste a board",
  pasteExample: "110/011/000\n[[1,1,0],[0,1,1],[0,0,0]]\nrows of * and .\na Flip game ID",
  litSymbols: "Lit symbols",
  litExample: "If unclear, such as X",
  read: "Read",
  /** @param {string | null} title @param {string} size */
  pasted: (title, size) => (title ? `Read “${title}”, ${size}.` : `Read a board of ${size}.`),
  /** @param {string} cause */
  notRead: (cause) => `${cause} The board is unchanged.`,
  /** @param {number} line @param {string} cause */
  atLine: (line, cause) => `Line ${line}: ${cause}.`,
  tooLarge: "this page takes up to 100 × 100 cells, or 400 wired lights; the command takes more",
  /** @param {string} cause */
  badLink: (cause) => `This link cannot be opened. ${cause}`,
  /** @param {string} part */
  badLinkPart: (part) => `its part “${part}” is missing or damaged`,
  /** @param {string} version */
  linkVersion: (version) => `it is of version ${version}, which this page does not know`,

  game: "Game",
  par: "Par",
  nextPar: "Par of the next board",
  anyPar: "Any",
  newBoard: "New board",
  undo: "Undo",
  restart: "Restart",
  hint: "Hint",
  perfect: "Perfect",
  yourPresses: "Your presses",
  /** @param {string} goal */
  howToPlay: (goal) => `Goal: ${goal.toLowerCase()}. Par is the fewest presses that can get there.`,
  /** @param {string} cell @param {number} left @param {boolean} proved */
  hinted: (cell, left, proved) =>
    `Press ${cell}. From here it takes ${proved ? "" : "at most "}${presses(left)}.`,
  /** @param {number} count @param {number | null} par */
  won: (count, par) =>
    count === par
      ? `Solved in ${presses(count)}. Nobody can do better.`
      : `Solved in ${presses(count)}.${par ? ` It can be done in ${par}.` : ""}`,
  unplayable: "This board cannot be solved. Solve shows why, or you can take a new one.",
  /** @param {string} cause */
  notDealt: (cause) => cause,
  dealtSolved: "That draw was already solved. Try again, or choose a par.",

  lesson: "Lesson",
  step: "Step",
  back: "Back",
  next: "Next",
  chase: "Chase",
  quiet: "Quiet patterns",
  compare: "Methods",
  /** @type {Record<string, string>} */
  intros: {
    chase:
      "Once the first row is pressed, only the cell below a wrong light can still fix it. So the first row decides all the others.",
    quiet:
      "A quiet pattern is a set of presses that changes nothing. Add one to a solution and you get another, which may be shorter.",
    compare:
      "The textbook methods, run just now on this board of R rows, C columns, n buttons and k states. One that does not suit it, or would take over a second, is skipped.",
  },
  firstRow: "Presses in the first row",
  bestFirstRow: "Find a first row",
  randomBoard: "Random board",
  working: "The full working",
  /** @param {number} row @param {number} rows */
  rowOf: (row, rows) => `Row ${row} of ${rows}`,
  chaseFirst:
    "Choose which cells of the first row to press, or none. This is your only choice. Then go to the next row.",
  /** @param {number} row @param {number} count */
  chaseRow: (row, count) =>
    count === 0
      ? `Row ${row - 1} is already right, so nothing in row ${row} may be pressed.`
      : `Row ${row - 1} has ${count === 1 ? "1 wrong light" : `${count} wrong lights`}. Only row ${row} can still reach it, so press just below each one.`,
  chaseFails: "Lights are left",
  chaseLeft:
    "No row is left to fix the last one, so this first row fails. Try another, and watch the last row change.",
  /** @param {number} count */
  chaseWorked: (count) =>
    `The last row came out right too. This first row solves the board in ${presses(count)}.`,
  noFirstRow: "No first row works, so this board has no solution.",
  cannotChase:
    "This lesson needs the classic rules: a rectangle of up to 1,024 cells with two states, four neighbours, no wrap and no holes. The full working solves other puzzles by elimination.",
  independent: "Independent",
  solvableBoards: "Solvable",
  all: "All",
  noQuiet: "No quiet patterns",
  /** @param {number} pattern @param {number} patterns */
  patternOf: (pattern, patterns) => `Pattern ${pattern} of ${patterns}`,
  changesNothing: "Changes nothing",
  quietNone: "Every set of presses changes something here, so no board has more than one solution.",
  /** @param {number} shown @param {number} patterns */
  quietSome: (shown, patterns) =>
    "Combining these gives every quiet pattern, and each solvable board has one solution for each." +
    (shown < patterns ? ` At this size ${shown} are drawn.` : ""),
  method: "Method",
  tries: "Tries",
  time: "Time",
  skipped: "Skipped",
  /** @param {number} count */
  methodsRan: (count) => (count === 1 ? "1 method" : `${count} methods`),
  agree: "Same answer",
  disagree: "Answers differ",
  /** @type {Record<string, string>} */
  methods: {
    auto: "This solver",
    brute: "Every set of presses",
    cells: "First rows, cell by cell",
    rows: "First rows, as integers",
    rolling: "Two rolling rows",
    columns: "First columns",
    pruned: "First rows, pruned",
    gauss: "Gaussian elimination",
    meet: "Meet in the middle",
  },
};
