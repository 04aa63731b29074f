import { byId } from "./dom.js";
/** @import {Player} from "./player.js" */

/** Play, pause, scrub and mute. @param {Player} player */
export function addTransport(player) {
  const button = byId("play", HTMLButtonElement);
  const scrubber = byId("scrubber", HTMLInputElement);
  const counter = byId("counter", HTMLElement);
  button.onclick = () => player.play(!player.playing);
  scrubber.onpointerdown = () => player.play(false);
  scrubber.oninput = () => player.seek(scrubber.valueAsNumber);

  const [mute, { speaker }] = [byId("mute", HTMLButtonElement), player];
  mute.onclick = () => speaker.mute(!speaker.isMuted);
  const showMute = () =>
    Object.assign(mute, { hidden: !player.clip?.facts?.hasSound, ariaPressed: String(speaker.isMuted) });
  for (const signal of [player.changed, speaker.changed]) signal.listen(showMute);

  player.moved.listen(() => {
    const action = player.playing ? "Pause" : "Play";
    if (button.ariaLabel !== action) Object.assign(button, { ariaLabel: action, title: `${action} (Space)` });
    if (!player.clip) return;
    const { playhead, length } = player.clip;
    scrubber.max = String(length - 1);
    scrubber.valueAsNumber = playhead;
    scrubber.style.setProperty("--to", String(playhead / Math.max(1, length - 1)));
    counter.textContent = `${String(playhead).padStart(String(length).length, "\u2007")} / ${length}`;
  });
}
