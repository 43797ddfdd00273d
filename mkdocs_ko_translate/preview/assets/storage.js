// The browser's storage, which may be switched off or full. Each `set` says if it worked.

/** One value. `storage` is "localStorage" or "sessionStorage". */
export function stored(storage, name, fallback) {
  const key = `ko-translate-${name}`;
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value) {
      fallback = value;
      try {
        window[storage].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/**
 * Values by id that several tabs share. A tab hears of another's change only after a while, so each
 * value has its own key, and a tab writes only those that it has changed itself.
 */
export function storedById(name) {
  const prefix = `ko-translate-${name}:`;
  const known = new Map();
  return {
    get() {
      known.clear();
      try {
        for (const key of Object.keys(localStorage).sort()) {
          if (key.startsWith(prefix)) known.set(key.slice(prefix.length), localStorage[key]);
        }
        return Object.fromEntries([...known].map(([id, json]) => [id, JSON.parse(json)]));
      } catch {
        return {};
      }
    },
    set(values) {
      try {
        for (const id of new Set([...known.keys(), ...Object.keys(values)])) {
          const json = JSON.stringify(values[id]);
          if (json === known.get(id)) continue;
          if (json) localStorage.setItem(prefix + id, json);
          else localStorage.removeItem(prefix + id);
          known.set(id, json);
        }
        return true;
      } catch {
        return false;
      }
    },
  };
}
