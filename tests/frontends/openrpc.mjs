// Reads a document, and prints the places where the OpenRPC meta-schema finds fault with it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";

const require = createRequire(import.meta.url);
// Both are draft 7 under another name, which they write with and without its last slash.
function draft7(schema) {
  const text = JSON.stringify(schema).replace(/(meta\.json-schema\.tools)\/?/g, "$1/");
  const { $schema, ...rest } = JSON.parse(text);
  return rest;
}

const ajv = new Ajv({ strict: false, validateFormats: false });
ajv.addSchema(draft7(require("@json-schema-tools/meta-schema").jsonSchema));
const validate = ajv.compile(draft7(require("@open-rpc/meta-schema").openrpcDocument));
validate(JSON.parse(readFileSync(0, "utf8")));
console.log(JSON.stringify((validate.errors ?? []).map((error) => error.instancePath)));
