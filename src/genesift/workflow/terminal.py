"""What a run shows on the terminal. Snakemake's log file keeps everything."""

import atexit
import json
import logging
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from genesift.workflow.jobs import cause_of_failure

_CHATTER = re.compile(
    r"Assuming unrestricted|Using shell|Rules claiming|Conda environments: ignored|Select jobs to|Execute \d+ jobs"
    r"|Provided resources|Activating conda|Finished jobid|Shutting down|Exiting because a job"
    r"|WorkflowError:\s+At least one job"
    r"|RuleException:\s+CalledProcessError.*returned non-zero exit status 1\.",
    re.DOTALL,
)


class Terminal(logging.Formatter):
    """Shortens Snakemake's messages, and ends a run with its answers or the causes of its failure."""

    def __init__(self, workflow: Any, analyses: Iterable[str]) -> None:
        super().__init__()
        self._workflow = workflow
        self._reports = [f"results/{name}/report.html" for name in analyses]
        self._failed_jobs: dict[int, Mapping[str, Any]] = {}
        self._is_interrupted = False

    def take_over(self, logger: logging.Logger) -> None:
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler" and handler.formatter:
                self._in_full = handler.formatter.format
                handler.setFormatter(self)

    def format(self, record: logging.LogRecord) -> str:
        """An empty text is not shown."""
        details = vars(record)
        event = getattr(details.get("event"), "name", None)
        if event == "JOB_ERROR":
            self._failed_jobs[details["jobid"]] = details
        if self._workflow.dryrun:
            return self._in_full(record)
        if str(record.msg).startswith("Nothing to be done"):
            self.end_with_answers()
        if str(record.msg).startswith("Terminating processes on user request"):
            self._is_interrupted = True
            _print_last(["Stopped. Run the same command to go on from here."])
        if self._workflow.output_settings.verbose:
            return self._in_full(record)
        if self._is_interrupted and event in ("ERROR", "JOB_ERROR"):
            return ""
        if event == "JOB_INFO":
            wildcards = ", ".join(f"{name}={value}" for name, value in details["wildcards"].items())
            return f"{'local' * details['local']}rule {details['rule_name']}:\n    {wildcards}".rstrip()
        if event == "JOB_ERROR" and any(map(cause_of_failure, details["log"])):
            return ""
        return "" if _CHATTER.match(str(record.msg)) else self._in_full(record)

    def end_with_answers(self) -> None:
        # After a partial target, an earlier run's report may be out of date.
        up_to_date = {str(path) for job in self._workflow.dag.jobs for path in job.output}
        _print_last(_answer(Path(report)) for report in self._reports if report in up_to_date)

    def end_with_failures(self) -> None:
        """Each cause once. A cluster job's own output never reaches the terminal."""
        if self._is_interrupted:
            return
        dag = self._workflow.dag
        unfinished = {dag.jobid(job) for job in dag.needrun_jobs()}
        failed = [job for jobid, job in self._failed_jobs.items() if jobid in unfinished]
        causes = {_cause(job): job["log"] for job in failed}
        _print_last("\n  Log: ".join([f"Error: {cause}", *logs]) for cause, logs in causes.items())


def _answer(report: Path) -> str:
    summary = report.with_name("summary.json")
    answer = json.loads(summary.read_bytes())["answer"] if summary.exists() else "see the report."
    return f"{report.parent.name}: {answer}\n  Report: {report.resolve()}"


def _cause(job: Mapping[str, Any]) -> str:
    return next(filter(None, map(cause_of_failure, job["log"])), None) or (
        f"A job of rule {job['rule_name']} stopped without saying why. It may have run out of memory or time; "
        "see the messages above."
    )


def _print_last(paragraphs: Iterable[str]) -> None:
    """Snakemake has more to say after its hooks have run."""
    atexit.register(sys.stderr.write, "".join(f"\n{paragraph}\n" for paragraph in paragraphs))
