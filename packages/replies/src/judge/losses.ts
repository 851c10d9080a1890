// The ways in which a reply can be past mending. Each is also a kind of refusal.

export const LOSSES = {
  "empty-reply": {
    fact: "sent an empty reply",
    advice: "Your last reply was empty. Answer, or call a tool.",
  },
  "only-thinking": {
    fact: "only thought, and gave no answer",
    advice: "Your last reply held only thinking. Think briefly, then answer or call a tool.",
  },
  repetition: {
    fact: "kept repeating the same words",
    advice: "Your last reply kept repeating itself. Answer briefly, or call a tool.",
  },
  "cut-off-call": {
    fact: "broke off in the middle of a tool call, which was not run",
    advice: "Your last tool call was cut off, and did not run. Send it whole, or in smaller calls.",
  },
  // It has been told already.
  "repeated-call": { fact: "kept making the same call, with the same result", advice: undefined },
  "input-dropped": {
    fact: "read only a part of the conversation: its server's context is too small",
    advice: undefined,
  },
  "reply-too-long": { fact: "sent a reply of over a million characters", advice: undefined },
};

export type Loss = keyof typeof LOSSES;

export const MAX_REPLY_CHARS = 1_000_000;
/** More calls than this in one reply come from a model that cannot stop. */
export const MAX_CALLS = 128;
