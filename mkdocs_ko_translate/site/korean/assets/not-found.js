// Many hosts serve the root's 404.html for every missing address. Under ko/ it hands over to the
// Korean one, which puts the address back.
(home, isKorean) => {
  const page = `${home}404.html`;
  const missing = new URLSearchParams(location.search).get("missing");
  if (isKorean) {
    if (location.pathname === page && missing?.startsWith(home)) history.replaceState(null, "", missing);
  } else if (location.pathname.startsWith(home) && location.pathname !== page) {
    location.replace(`${page}?missing=${encodeURIComponent(location.pathname + location.search + location.hash)}`);
  }
}
