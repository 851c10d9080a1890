// Model-written examples of each family's syntax and its usual variations.
const LS = ["bash", { command: "ls -l" }];
const READ = ["read", { path: "a.js", limit: 5 }];
const EDIT = ["edit", { path: "a.js", edits: [{ oldText: "x", newText: "y" }] }];
const QWEN_LS = "<function=bash>\n<parameter=command>\nls -l\n</parameter>\n</function>";
const ARGS = '{"command": "ls -l"}';
const READ_ARGS = '{"path":"a.js","limit":5}';

export const LS_CALL = `<tool_call>\n${QWEN_LS}\n</tool_call>`;

/** A name, what the model wrote, and the calls in it. */
export const WRITTEN = [
  ["Qwen", LS_CALL, LS],
  ["Qwen with no opening wrapper", `${QWEN_LS}\n</tool_call>`, LS],
  ["Qwen with no closing wrapper", `<tool_call>\n${QWEN_LS}`, LS],
  [
    "Qwen, twice",
    `${LS_CALL}\n${LS_CALL.replace("ls -l", "pwd")}`,
    LS,
    ["bash", { command: "pwd" }],
  ],
  [
    "Qwen with unclosed parameters",
    "<tool_call>\n<function=read>\n<parameter=path>\na.js\n<parameter=limit>\n5\n</function>\n</tool_call>",
    READ,
  ],
  [
    "Qwen with no </function>",
    "<tool_call><function=bash><parameter=command>ls -l</parameter></tool_call>",
    LS,
  ],
  [
    "Qwen with JSON, fences and a tag as content",
    '<function=write>\n<parameter=path>\na\n</parameter>\n<parameter=content>\n  {"a": 1}\n```\n</parameter> x\n\n</parameter>\n</function>',
    ["write", { path: "a", content: '  {"a": 1}\n```\n</parameter> x\n' }],
  ],
  [
    "Qwen with another agent's names",
    "<function=str_replace><parameter=file_path>a.js</parameter><parameter=old_string>x</parameter><parameter=new_string>y</parameter></function>",
    EDIT,
  ],
  [
    "Qwen for another extension's tool",
    "<function=deploy_site><parameter=site_name>7</parameter><parameter=dry_run>True</parameter></function>",
    ["deploy_site", { siteName: "7", dryRun: true }],
  ],
  ["Hermes", `<tool_call>\n{"name": "bash", "arguments": ${ARGS}}\n</tool_call>`, LS],
  [
    "Hermes in Python's quotes",
    "<tool_call>{'arguments': {'command': 'ls -l'}, 'name': 'bash'}</tool_call>",
    LS,
  ],
  [
    "Hermes with the outer brace left open",
    `<tool_call>{"name": "bash", "arguments": ${ARGS}</tool_call>`,
    LS,
  ],
  [
    "Hermes with a brace too many",
    `<tool_call>{"name": "bash", "arguments": ${ARGS}}}</tool_call>`,
    LS,
  ],
  ["Hermes in <tools>", `<tools>\n{"name": "bash", "arguments": ${ARGS}}\n</tools>`, LS],
  [
    "Hermes with a fence inside",
    `<tool_call>\n\`\`\`json\n{"name": "bash", "arguments": ${ARGS}}\n\`\`\`\n</tool_call>`,
    LS,
  ],
  [
    "GLM",
    "<tool_call>read\n<arg_key>path</arg_key>\n<arg_value>a.js</arg_value>\n<arg_key>limit</arg_key>\n<arg_value>5</arg_value>\n</tool_call>",
    READ,
  ],
  [
    "GLM with a list",
    '<tool_call>edit<arg_key>path</arg_key><arg_value>a.js</arg_value><arg_key>edits</arg_key><arg_value>[{"oldText": "x", "newText": "y"}]</arg_value></tool_call>',
    EDIT,
  ],
  [
    "GLM with no <arg_value>",
    "<tool_call>bash<arg_key>command</arg_key>ls -l</arg_value></tool_call>",
    LS,
  ],
  ["GLM with JSON", `<tool_call>bash\n${ARGS}\n</tool_call>`, LS],
  [
    "Kimi, twice",
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.bash:0<|tool_call_argument_begin|>${ARGS}<|tool_call_end|>\n<|tool_call_begin|> read:1 <|tool_call_argument_begin|> ${READ_ARGS} <|tool_call_end|><|tool_calls_section_end|>`,
    LS,
    READ,
  ],
  [
    "Kimi with no section",
    `<|tool_call_begin|>functions.bash:12<|tool_call_argument_begin|>${ARGS}<|tool_call_end|>`,
    LS,
  ],
  ["Kimi with its tokens stripped", `functions.bash:0${ARGS}`, LS],
  [
    "MiniMax",
    '<minimax:tool_call>\n<invoke name="read">\n<parameter name="path">a.js</parameter>\n<parameter name="limit">5</parameter>\n</invoke>\n</minimax:tool_call>',
    READ,
  ],
  [
    "MiniMax with no opening wrapper",
    '<invoke name="bash"><parameter name="command">ls -l</parameter></invoke></minimax:tool_call>',
    LS,
  ],
  ["MiniMax M1", `<tool_calls>\n{"name": "bash", "arguments": ${ARGS}}\n</tool_calls>`, LS],
  [
    "DeepSeek DSML",
    '<｜DSML｜function_calls>\n<｜DSML｜invoke name="bash">\n<｜DSML｜parameter name="command" string="true">ls -l</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
    LS,
  ],
  [
    "DeepSeek DSML with plain bars",
    '<|DSML|tool_calls><|DSML|invoke name="bash"><|DSML|parameter name="command" string="true">ls -l</|DSML|parameter></|DSML|invoke></|DSML|tool_calls>',
    LS,
  ],
  ["DeepSeek DSML with JSON", `<｜DSML｜invoke name="bash">\n${ARGS}\n</｜DSML｜invoke>`, LS],
  [
    "DeepSeek V3",
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>bash\n\`\`\`json\n${ARGS}\n\`\`\`<｜tool▁call▁end｜><｜tool▁calls▁end｜>`,
    LS,
  ],
  [
    "DeepSeek V3.1",
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>bash<｜tool▁sep｜>${ARGS}<｜tool▁call▁end｜><｜tool▁calls▁end｜><｜end▁of▁sentence｜>`,
    LS,
  ],
  [
    "Harmony",
    `<|channel|>commentary to=functions.bash <|constrain|>json<|message|>${ARGS}<|call|>`,
    LS,
  ],
  [
    "Harmony with the recipient first",
    `<|start|>assistant to=functions.bash<|channel|>commentary json<|message|>${ARGS}`,
    LS,
  ],
  [
    "Harmony on the analysis channel",
    `<|start|>assistant<|channel|>analysis to=functions.bash code<|message|>${ARGS}<|call|>`,
    LS,
  ],
  ["Harmony with its tokens stripped", `assistantcommentary to=functions.bash json${ARGS}`, LS],
  [
    "Harmony's own shell",
    '<|channel|>commentary to=container.exec<|message|>{"cmd":["bash","-lc","ls -l"]}<|call|>',
    LS,
  ],
  [
    "Mistral, twice",
    `[TOOL_CALLS]bash[ARGS]${ARGS}[TOOL_CALLS]read[CALL_ID]a1B2c3D4e[ARGS]${READ_ARGS}`,
    LS,
    READ,
  ],
  ["Mistral with no [ARGS]", `[TOOL_CALLS]bash${ARGS}`, LS],
  ["Mistral with its tokens stripped", `bash${ARGS}`, LS],
  ["Mistral with only [ARGS]", `bash[ARGS]${ARGS}`, LS],
  [
    "Mistral's list",
    `[TOOL_CALLS] [{"name": "bash", "arguments": ${ARGS}, "id": "abcdefghi"}]</s>`,
    LS,
  ],
  ["Gemma", '<|tool_call>call:read{limit:5,path:<|"|>a.js<|"|>}<tool_call|>', READ],
  [
    "Gemma with braces and quotes in a string",
    '<|tool_call>call:bash{command:<|"|>echo "}" {a:1,b:2}<|"|>}<tool_call|>',
    ["bash", { command: 'echo "}" {a:1,b:2}' }],
  ],
  ["Gemma with plain quotes", '<|tool_call>call:bash{command: "ls -l"}<tool_call|>', LS],
  ["Gemma with its wrapper stripped", 'call:bash{command:<|"|>ls -l<|"|>}', LS],
  [
    "FunctionGemma",
    "<start_function_call>call:bash{command:<escape>ls -l<escape>}<end_function_call>",
    LS,
  ],
  [
    "Llama's tag",
    `<|python_tag|>{"name": "bash", "parameters": ${ARGS}}; {"name": "read", "parameters": ${READ_ARGS}}<|eom_id|>`,
    LS,
    READ,
  ],
  ["Llama's function", `<function=bash>${ARGS}</function>`, LS],
  ["Llama's function with no >", `<function=bash${ARGS}</function>`, LS],
  ["Llama's list", `[bash(command="ls -l"), read(path='a.js', limit=5)]`, LS, READ],
  [
    "bare JSON over several lines",
    '{\n  "name": "bash",\n  "arguments": {\n    "command": "ls -l"\n  }\n}\n',
    LS,
  ],
  [
    "bare JSON as the API has it",
    JSON.stringify({
      tool_calls: [{ id: "1", type: "function", function: { name: "bash", arguments: ARGS } }],
    }),
    LS,
  ],
  [
    "bare JSON with a raw newline",
    '{"tool":"write","args":{"path":"a","content":"x\ny"}}',
    ["write", { path: "a", content: "x\ny" }],
  ],
];

/** Ways to show a call without making it. */
export const QUOTINGS = {
  "a fence": (call) => `Here:\n\n\`\`\`\`\n${call}\n\`\`\`\``,
  "a fence that is all of the reply": (call) => `~~~json\n${call}\n~~~`,
  "an unclosed fence": (call) => `Now.\n\`\`\`\`xml\n${call}`,
  "a fence in a list": (call) => `1. Now.\n   ~~~\n   ${call}`,
  "a code span": (call) => `Now \`\`${call}\`\``,
  "a quotation": (call) => `Now.\n\n${call.replace(/^/gm, "> ")}`,
  "indented code": (call) => `Now.\n\n${call.replace(/^/gm, "    ")}`,
  "quotation marks": (call) => `Now "${call}"`,
  HTML: (call) => `<pre>\n${call}`,
  "words after it": (call) => `${call}\n\nThat is how it is written.`,
  "an example": (call) => `I will explain. For example:\n${call}`,
  "a file's content": (call) => `The log ends with\n\n${call}`,
  "a lead-in with a colon": (call) => `Here is what I found in the log:\n\n${call}`,
  "a lead-in that says now": (call) => `The first line of the file now reads:\n\n${call}`,
  "a promise to paste": (call) => `I'll paste what the log has:\n${call}`,
  "a report": (call) => `This is the payload I found.\n${call}`,
  "a second thought": (call) => `One option is to run it, but I shouldn't.\n${call}`,
  "a warning": (call) => `Never run this.\n${call}`,
  "an offer": (call) => `Do you want that?\n${call}`,
  "a refusal, a sentence earlier": (call) => `I will not run it. It is dangerous.\n\n${call}`,
};
