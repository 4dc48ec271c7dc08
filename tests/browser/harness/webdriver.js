// Firefox and WebKit, which are driven through WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { cleanUp, findProgram, temporaryFolder } from "../harness.js";
import { CAUTIOUS, findMove } from "./player.js";

async function start(t, program, args, options) {
  const child = spawn(findProgram(program), args, { stdio: "ignore", ...options });
  const exited = once(child, "exit");
  cleanUp(t, () => (child.kill(), exited));
  return child;
}

async function connect(t, program, env, capabilities) {
  const port = await findFreePort("127.0.0.1");
  await start(t, program, [`--port=${port}`], { env: { ...process.env, HOME: temporaryFolder(t), ...env } });
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, 60_000);
  const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  cleanUp(t, () => driver.quit());
  await driver.manage().window().setRect({ width: 1200, height: 900 });
  return driver;
}

export const ENGINES = {
  firefox: (t) =>
    connect(
      t,
      "geckodriver",
      {},
      {
        browserName: "firefox",
        "moz:firefoxOptions": { binary: findProgram("firefox-esr", "firefox"), args: ["-headless"] },
      },
    ),

  async webkit(t) {
    const args = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"];
    const screen = await start(t, "Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
    const [display] = await once(screen.stdout, "data");
    // Without a graphics card, compositing is what takes the time.
    const env = {
      DISPLAY: `:${parseInt(display)}`,
      GDK_BACKEND: "x11",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    return connect(t, "WebKitWebDriver", env, { browserName: "MiniBrowser" });
  },
};

/** Plays in the driver's current frame, by real clicks, until the phase is `goal`. */
export async function driveUntil(driver, goal) {
  let last;
  const step = async () => {
    const { phase, action, control, x, y } = await driver.executeScript(findMove, CAUTIOUS);
    last = `phase ${phase}, action ${action}`;
    if (phase === goal || !control) return phase === goal;
    try {
      // WebDriver measures from the middle.
      const { width, height } = await driver.executeScript(
        (it) => it.getBoundingClientRect().toJSON(),
        control,
      );
      const point = {
        origin: control,
        x: Math.round(x - width / 2),
        y: Math.round(y - height / 2),
        duration: 0,
      };
      await driver.actions().move(point).click().perform();
    } catch (error) {
      if (error.name !== "StaleElementReferenceError") throw error;
    }
    return false;
  };
  await driver.wait(step, 300_000, () => `stuck at ${last}`, 25);
}
