import { serveSite } from "./server.ts";

const port = Number(process.env.PORT ?? 4173);
try {
  await serveSite(port);
  console.log(`The site is at http://127.0.0.1:${port}/`);
} catch (error) {
  console.error(`cannot serve the site (PORT chooses another port): ${error}`);
  process.exitCode = 1;
}
