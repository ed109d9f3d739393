import { deskComponent } from "./desk/mounting.js";
import { Desk } from "./review/desk.js";

export default deskComponent(Desk);
