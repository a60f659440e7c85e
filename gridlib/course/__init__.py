"""The lessons as files: the learner's copies, JupyterLab's settings, and the author's re-run."""
