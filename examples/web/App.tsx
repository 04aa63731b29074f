// The element in React 18 or 19. It takes the place of src/App.tsx in Vite's react-ts template.
import { useRef, useState } from "react";
import "brazier-fire";
import type { BrazierFire } from "brazier-fire";

export default function App() {
  const [palette, setPalette] = useState("blue");
  const [paused, setPaused] = useState(false);
  const [status, setStatus] = useState("Lighting");
  const blast = useRef<BrazierFire>(null);
  const [isReady, setReady] = useState(false);
  const [blasts, setBlasts] = useState(0);
  return (
    <>
      <brazier-fire
        text="React"
        palette={palette}
        wind={0.2}
        paused={paused}
        style={{ width: 320 }}
        onLoadCapture={() => setStatus("Burning")}
        onErrorCapture={(event) => setStatus(event.nativeEvent.message)}
      />
      <input aria-label="Palette" value={palette} onChange={(event) => setPalette(event.target.value)} />
      <button onClick={() => setPaused(!paused)}>{paused ? "Play" : "Pause"}</button>
      <output>{status}</output>

      <brazier-fire
        ref={blast}
        preset="explosion"
        autoplay={false}
        style={{ width: 160 }}
        onLoadCapture={() => setReady(true)}
        onEndedCapture={() => setBlasts((count) => count + 1)}
      />
      <button disabled={!isReady} onClick={() => blast.current?.play()}>
        Blow up ({blasts})
      </button>
    </>
  );
}
