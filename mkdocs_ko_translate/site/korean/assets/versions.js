// mike's and Material's version menus look for versions.json one folder up, which from /ko/ is
// not far enough. This one takes their place on Korean pages.
async (root, korean, defaults) => {
  const home = new URL(root, location);
  const response = await fetch(new URL("../versions.json", home));
  const name = decodeURIComponent(home.pathname.split("/").at(-2));
  const versions = response.ok ? await response.json() : [];
  const namesOf = ({ version, aliases }) => [version, ...aliases];
  const current = versions.find((entry) => namesOf(entry).includes(name));
  if (!current) return;
  const isDefault = defaults.some((pattern) => namesOf(current).some((alias) => new RegExp(pattern, "i").test(alias)));
  document.querySelectorAll("[data-md-component=outdated]").forEach((banner) => (banner.hidden = isDefault));
  // The banner's usual link to the latest version is one folder short, too.
  for (const link of document.querySelectorAll("[data-md-component=outdated] a")) {
    if (link.href === home.href) link.href += "../";
  }

  // A build cannot see the other versions, so it could only guess which of them have Korean.
  const others = versions.flatMap(namesOf).filter((other) => other !== name);
  const links = [...document.links].filter((link) => !link.hreflang && !link.href.startsWith(home.href));
  for (const other of others) {
    const base = new URL(`../${encodeURIComponent(other)}/`, home).href;
    for (const link of links.filter((link) => link.href.startsWith(base))) {
      const showsItsAddress = link.textContent.includes(`/${other}/`);
      if (!showsItsAddress) leadToKorean(link, base);
    }
  }
  async function leadToKorean(link, base) {
    const path = link.href.slice(base.length).replace(new RegExp(`^${korean}`), "");
    const { ok } = await fetch(base + korean + path, { method: "HEAD" });
    link.href = base + (ok ? korean : "") + path;
  }
  if (document.querySelector(".ko-translate-versions")) return;

  // An older version may lack this page, or Korean altogether.
  async function switchTo(version) {
    const here = location.pathname.slice(home.pathname.length);
    for (const path of [here, here.slice(korean.length), korean, ""]) {
      const url = new URL(`../${encodeURIComponent(version)}/${path}`, home);
      if (!path || (await fetch(url, { method: "HEAD" })).ok) return location.assign(url);
    }
  }
  const menu = Object.assign(document.createElement("select"), { className: "ko-translate-versions", ariaLabel: "버전" });
  for (const entry of versions.filter((entry) => entry === current || !entry.properties?.hidden)) {
    menu.add(new Option(entry.title, entry.version, false, entry === current));
    menu.lastChild.style.color = "#000";
  }
  menu.onchange = () => switchTo(menu.value);
  menu.style = "margin-left: .8em; border: 0; background: none; color: inherit; font: inherit; font-weight: 400";
  document.querySelector(".md-header__topic, .ko-translate-switcher")?.append(menu);
}
