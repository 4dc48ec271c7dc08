// An app that shows a table in both ways: through the API, and as a plain <ins>.

import { StrictMode, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

window.mounts = 0;

function MountedTable() {
  const box = useRef(null);
  const [totals, setTotals] = useState([0, 0]);
  useEffect(() => {
    window.mounts++;
    const element = box.current;
    const table = window.Pinochle.mount(element, {
      speed: "instant",
      level: "easy",
      seed: 1,
      turnSeconds: 0,
    });
    const onHandEnd = (event) => setTotals(event.detail.totals);
    element.addEventListener("pinochle:hand-end", onHandEnd);
    return () => {
      element.removeEventListener("pinochle:hand-end", onHandEnd);
      table.destroy();
    };
  }, []);
  return (
    <>
      <p>Totals: {totals.join(" to ")}</p>
      <div id="mounted" ref={box} />
    </>
  );
}

function App() {
  const [isPlain, setPlain] = useState(false);
  return (
    <>
      <button onClick={() => setPlain(!isPlain)}>Other page</button>
      {isPlain ? <ins className="pinochle" data-id="plain" /> : <MountedTable />}
    </>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
