// Reads schemas by name, and prints why Ajv's strict mode refuses any that it does.
import { readFileSync } from "node:fs";
import Ajv7 from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

const refused = {};
const options = { strict: true, code: { optimize: false } };
const [modern, draft7] = [new Ajv2020(options), new Ajv7({ ...options, keywords: ["components"] })];
for (const [name, schema] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  try {
    (schema.$schema ? modern : draft7).compile(schema);
  } catch (error) {
    refused[name] = error.message;
  }
}
console.log(JSON.stringify(refused));
