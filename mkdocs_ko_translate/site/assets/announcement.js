// Material remembers a dismissed announcement by a hash of its HTML. The Korean one goes by the
// hash of the English, so that dismissing either dismisses both.
(english) => {
  const banner = Object.assign(document.createElement("template"), { innerHTML: english });
  const hash = __md_hash(banner.innerHTML);
  __md_hash = () => hash;
}
