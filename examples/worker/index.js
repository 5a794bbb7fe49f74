import edgetab from "edgetab/worker";
import { Hono } from "hono";

export default new Hono()
  .get("/", (context) => context.text("My own route"))
  .route("/edgetab", edgetab);
