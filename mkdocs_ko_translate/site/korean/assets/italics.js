// Hangul has no italics, so the stylesheet sets emphasis upright. A title or a symbol that has
// stayed in Latin letters keeps its slant.
() => {
  const mark = () => document.querySelectorAll("em,i:not([class]),cite,dfn").forEach((element) => {
    if (!/[가-힣]/.test(element.textContent)) element.lang ||= "en";
  });
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", mark);
  else mark();
}
