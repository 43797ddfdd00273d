// A result's link asks its page to mark the query. Ask for the words that matched instead.
(link, words = []) => link.replace(/(?<=[?&]h=)[^&#]*/, () => encodeURIComponent(words.join(" ")))
