import { deskComponent } from "./desk/mounting.js";
import { CutDesk } from "./structure/desk.js";

export default deskComponent(CutDesk);
