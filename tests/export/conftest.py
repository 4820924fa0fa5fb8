import pytest


@pytest.fixture(scope="module")
def chrome(program):
    """Not for the whole session, since Playwright keeps an event loop running that other tests would meet."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()
