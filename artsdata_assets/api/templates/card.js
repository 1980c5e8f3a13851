(() => {
  const script = document.currentScript;
  const card = document.createElement("iframe");
  card.src = script.src.replace("/medias.js?", "/medias.html?");
  card.title = new URL(script.src).searchParams.get("url");
  card.allowFullscreen = true;
  card.style.cssText = "border: 0; width: 100%; max-width: 800px; height: 200px";
  script.after(card);
})();
