// Material remembers a dismissed announcement by a hash of its HTML. The Korean one goes by the
// hash of the English, so that dismissing either dismisses both. Instant navigation spells out a
// page's links before that hash is taken, and `page` is then the English page's address.
(english, page) => {
  const banner = Object.assign(document.createElement("template"), { innerHTML: english });
  for (const name of page ? ["href", "src"] : []) {
    for (const element of banner.content.querySelectorAll(`[${name}]:not([${name}*="//"],[${name}=""])`)) {
      element.setAttribute(name, new URL(element.getAttribute(name), new URL(page, location)));
    }
  }
  const hash = __md_hash(banner.innerHTML);
  __md_hash = () => hash;
}
