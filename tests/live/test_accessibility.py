from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live.browsing import fill_in_account

VISITORS = "/ /accounts/login/ /accounts/signup/"
MEMBERS = """
    / /welcome/ /recipes/?q=chicken {recipe} {recipe}cook/ /cuisines/ /cuisines/thai/
    /themes/ /plan/ /plan/shopping/ /me/ /me/taste/ /me/ratings/ /me/feedback/saved/ /me/cooked/
    /me/recipes/ /me/recipes/new/ /me/recipes/from-the-web/ /admin/ /admin/imports/ /admin/reports/
    /admin/insights/ /recipes/pantry/ /accounts/sessions/ /admin/data/jobs/job/
"""
# Only colours differ in the dark.
CHECKS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def faults(page, path):
    assert page.goto(path).status == 200, path
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield f"{path} is wider than a phone"
    for scheme, options in CHECKS.items():
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options=options | {"resultTypes": ["violations"]})
        for each in results.response["violations"]:
            if each["impact"] in ("serious", "critical"):
                yield f"{path} ({scheme}): {each['id']} at {each['nodes'][0]['html']}"


def test_no_main_page_has_a_serious_violation_in_light_or_dark(page, served):
    page.context.route(lambda url: not url.startswith(served.url), lambda route: route.abort())
    found = [fault for path in VISITORS.split() for fault in faults(page, path)]

    page.goto(served.setup_link)
    fill_in_account(page)
    expect(page.get_by_role("heading", name="Admin")).to_be_visible()
    recipe = f"/recipes/{served.get('recipes/', q='beef pho')['results'][0]['id']}/"
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    for path, form in {
        f"{recipe}review/": {"rating": "4", "text": "Good"},
        f"{recipe}collect/": {"name": "Soups"},
        f"{recipe}feedback/cooked/": {},
        "/plan/fill/": {},
    }.items():
        assert page.request.post(path, form=form | {"csrfmiddlewaretoken": cookies["csrftoken"]}).ok

    found += [
        fault for path in MEMBERS.format(recipe=recipe).split() for fault in faults(page, path)
    ]
    assert found == []
