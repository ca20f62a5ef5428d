/** Takes models to production: saves, loads and refits them, and stops a run that falls short. */
package dev.opflow.ship;
