// Fit the dock to the page: to its room, to a phone's screen, and to its colours.

/** Make the page longer by the panel's height, so that the dock covers nothing. */
export function setRoom(panel) {
  document.documentElement.style.setProperty("--ko-translate-dock", `${panel.offsetHeight}px`);
}

export function keepRoom(panel, onResize, signal) {
  const observer = new ResizeObserver(() => {
    setRoom(panel);
    onResize();
  });
  observer.observe(panel);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** A phone shows only a part of the window if its keyboard is up, or if a wide table has made the
 * window wider. A reader who has zoomed in wants the dock larger too, so it is then left alone. */
export function stayOnScreen(dock, signal) {
  const place = () => {
    const { width, height, offsetLeft, offsetTop, scale } = visualViewport;
    const isZoomedIn = scale > 1.01;
    const onScreen = {
      inset: `${offsetTop + height}px auto auto ${offsetLeft}px`,
      width: `${width * scale}px`,
      transform: `scale(${1 / scale}) translateY(-100%)`,
    };
    for (const [name, value] of Object.entries(onScreen)) {
      dock.style[name] = isZoomedIn ? "" : value;
    }
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, place, { signal });
  place();
}

/** Themes each have their own switch for dark mode, but all of them then use light text. */
export function followColours(dock, signal) {
  const follow = () => {
    const [red, green, blue] = getComputedStyle(document.body)
      .color.match(/[\d.]+/g)
      .map(Number);
    dock.dataset.scheme = red + green + blue > 382 ? "dark" : "light";
  };
  const observer = new MutationObserver(follow);
  for (const root of [document.documentElement, document.body]) {
    observer.observe(root, { attributes: true });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow, { signal });
  document.body.addEventListener("transitionend", follow, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  follow();
}
