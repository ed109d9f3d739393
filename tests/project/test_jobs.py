import threading

from scd_core.errors import UraiError
from scd_core.project.jobs import Jobs


def endless(progress):
    while True:
        progress(0.5, "Working")
        threading.Event().wait(0.001)


def test_a_job_can_be_stopped_and_is_not_started_twice():
    jobs = Jobs()
    job = jobs.start("a", endless)
    assert jobs.start("a", lambda progress: 1) is job
    jobs.finish()
    assert (job.running, job.stopped, job.result, job.error) == (False, True, None, None)


def test_a_mistake_becomes_the_error():
    def fail(progress):
        raise UraiError("nothing is reviewed")

    job = Jobs().start("a", fail)
    job.wait()
    assert job.error == "nothing is reviewed"


def test_requests_during_a_run_give_one_more_run():
    jobs, gate, runs = Jobs(), threading.Event(), []
    for number in range(4):
        job = jobs.keep_up("a", lambda progress, number=number: (gate.wait(), runs.append(number)))
    gate.set()
    job.wait()
    assert runs == [0, 3]


def test_work_is_done_once_for_a_key():
    jobs = Jobs()
    outdated = jobs.once("a", 1, endless)
    job = jobs.once("a", 2, lambda progress: "done")
    assert job.wait() and outdated.wait()
    assert jobs.once("a", 2, endless).result == "done"
