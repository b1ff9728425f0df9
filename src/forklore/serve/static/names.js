// The undecided names of the open entry: listed above its text, and marked in it.
import { dialog } from "./selection.js";
import { $, $$, ask, on, onKeys, onPress, parsed } from "./server.js";

function* places(prose, texts) {
  const walker = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const text of texts) {
      for (let at = -1; (at = node.data.indexOf(text, at + 1)) >= 0; ) {
        yield new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + text.length });
      }
    }
  }
}

on("shown", async ({ detail: pane }) => {
  const strip = $(".names", pane);
  const answer = strip && (await ask("names", {}));
  if (!answer?.ok || !strip.isConnected) return;
  strip.replaceChildren(parsed(answer.html));
  const texts = $$("button", strip).flatMap((button) => JSON.parse(button.dataset.texts));
  CSS.highlights?.set("names", new Highlight(...places($(".prose", pane), texts)));
});

onPress(".names button", (button) => {
  const texts = JSON.parse(button.dataset.texts);
  dialog("hide", { texts }, texts.join(", "));
});
onKeys({ e: () => ($(".names button") ? $(".names button").click() : false) });
