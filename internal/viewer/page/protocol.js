// The types of what the backend sends. The Go side is in backend/, mostly in frame.go.
// Generations and coordinates can pass 2^53, so they travel as decimal strings.

/** @typedef {{x: string, y: string, width: string, height: string}} WireRect */

/**
 * A picture's place: its top-left cell, its size in blocks of 2^scale cells,
 * and where and how large those blocks are on screen.
 * @typedef {object} WireView
 * @property {string} x
 * @property {string} y
 * @property {number} scale
 * @property {number} width
 * @property {number} height
 * @property {number} left
 * @property {number} top
 * @property {number} size
 * @property {number} firstShade a block's value is a state if it is below this, and otherwise a shade of live
 */

/**
 * A state's name, and its color in each theme. It has no color if it takes the theme's own for dead or live cells.
 * @typedef {{name: string, light?: string, dark?: string}} StateStyle
 */

/**
 * @typedef {object} Chart
 * @property {number[][]} lines one for each stretch between jumps: x and y in turn, each from 0 to 1000
 * @property {string} highest the largest population among the generations that were shown
 */

/**
 * @typedef {object} Status
 * @property {string} session differs each time that the backend is started
 * @property {number} done the last of this page's commands that has been carried out
 * @property {Record<string, string>} [refused] why commands failed, by their number
 * @property {WireView} view
 * @property {boolean} picture whether a new picture follows
 * @property {Chart} [chart] left out when it has not changed
 * @property {number} revision changes with each edit, and not by running
 * @property {string} name
 * @property {string} rule
 * @property {StateStyle[]} [states] those of the rule, left out when it has not changed
 * @property {boolean} envelope whether the rule is a History rule
 * @property {string} generation
 * @property {string} origin the generation of the edit from which the pattern shown has evolved, or else the first
 * @property {string} first the earliest generation in the history
 * @property {string} furthest the latest generation that has been shown
 * @property {{generation: string, population: string, speed: string}} labels
 * @property {number} speed
 * @property {number} topSpeed
 * @property {boolean} playing
 * @property {boolean} following
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} seeking whether the player is going to another generation
 * @property {{target: string, progress: number}} [work] set while a jump or a step is slow
 * @property {string} [stopped] why the engine stopped
 * @property {WireRect} [selection]
 * @property {WireRect} [grid] a side without an end has the size 0
 * @property {{place: string, state: string, fate: string}} [cell] a report on the cell under the pointer
 */

/**
 * What a side panel shows.
 * @typedef {object} Report
 * @property {string} title
 * @property {string} [summary]
 * @property {[string, string][]} rows
 * @property {string} [notes]
 * @property {ObjectList} [objects]
 */

/** @typedef {{title: string, generation: string, kinds: ObjectKind[]}} ObjectList */

/** @typedef {{name: string, count: number, places: WireRect[]}} ObjectKind places may be fewer than count */

/** @typedef {{slug: string, name: string, kind: string, description: string}} Entry */

/** @typedef {{opened: boolean, warnings?: string[]}} Opened */

/** @typedef {{parameters?: Record<string, string>, body?: Blob | string, signal?: AbortSignal}} Question */

/** @typedef {{body: Blob, fileName: string, warning: string}} Answer */

/**
 * What carries messages to the backend and back.
 * @typedef {object} Transport
 * @property {(listener: TransportListener) => void} connect
 * @property {(command: string) => void} send
 * @property {(name: string, question: Question) => Promise<Answer>} request
 */

/**
 * @typedef {object} TransportListener
 * @property {() => string} session that of the last frame, or ""
 * @property {() => void} opened
 * @property {(frame: ArrayBuffer) => void} frame
 * @property {(trouble: string) => void} closed the backend may still be there
 * @property {(message: string) => void} crashed the backend is gone, and another will be opened
 */

export {};
