// The widget manager calls MathJax 2's queue, which later versions do not have.
document.addEventListener("DOMContentLoaded", () => {
  if (window.MathJax) window.MathJax.Hub = { Queue() {} };
});
