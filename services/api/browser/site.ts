// Every page works without this script. It only makes them quicker to use.
import { enhance } from "./content.ts";
import { countDown } from "./times.ts";

enhance();
setInterval(countDown, 10_000);
