/** Runs and their history over HTTP, as {@code openapi.json} describes them. */
package dev.opflow.web.rest;
