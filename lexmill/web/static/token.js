// The token of a server that needs one. It is kept until the tab closes.

const dialog = document.querySelector("#token-dialog");
const [form, fault] = [dialog.querySelector("form"), dialog.querySelector(".error")];
let isDeclined = false;

export const token = () => sessionStorage.getItem("token");

/** After Escape, typing does not bring the prompt back, but a button does. */
export const mayAskAgain = () => (isDeclined = false);

function complain(text) {
  [fault.textContent, fault.hidden] = [text, !text];
}

/** Resolves once there is another token to try than the one that was `refused`. */
export async function askForToken(refused) {
  if (token() !== refused) return;
  if (!isDeclined) {
    if (!dialog.open) {
      complain(refused ? "The server did not accept that token." : "");
      dialog.returnValue = "";
      dialog.showModal();
    }
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    isDeclined = dialog.returnValue !== "given";
  }
  if (isDeclined) throw Object.assign(new Error("this server needs a token"), { remedy: "Enter the token" });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = form.elements.token.value.trim();
  if (!/^[ -~]+$/.test(typed)) return complain("A token has only plain letters, digits and signs.");
  sessionStorage.setItem("token", typed);
  form.reset();
  dialog.close("given");
});
